#pragma once

#include "rig/body_parts.hpp"

namespace elbowroom {

/// The value is the step in degrees. With no grid, angles are still whole.
enum class AngleGrid : uint8_t { None = 1, Fine = 15, Square = 90 };

inline constexpr int highest_seed = 999'999'999;

struct RandomOptions {
  int seed = 1;
  PartSet parts = whole_body;  ///< The others stay as they are.
  AngleGrid grid = AngleGrid::None;

  [[nodiscard]] bool moves(Joint joint) const { return parts[part_of(joint)]; }
  [[nodiscard]] bool moves_a_leg() const {
    return parts[BodyPart::LeftLeg] || parts[BodyPart::RightLeg];
  }
  [[nodiscard]] bool moves_both_legs() const {
    return parts[BodyPart::LeftLeg] && parts[BodyPart::RightLeg];
  }
  /// Whether the hips' height has to be found anew.
  [[nodiscard]] bool moves_feet() const { return parts[BodyPart::Hips] || moves_a_leg(); }
};

}  // namespace elbowroom
