#pragma once

#include <array>
#include <vector>

#include "rig/clip.hpp"
#include "rig/humanoid.hpp"
#include "solve/arm_link.hpp"

namespace elbowroom {

/// What a fix adds to a clip: for each frame, a turn of each link of each arm, applied in its
/// bone's own frame. The clip itself is never changed.
struct Correction {
  using Turns = SideMap<std::array<quat, link_count>>;
  std::vector<Turns> frames;

  /// What turns `original` into `fixed`.
  static Correction between(const Clip& original, const Clip& fixed, const Humanoid& body);

  [[nodiscard]] bool moves(Side side) const;

  /// Adds this share of the correction to one arm of the clip's pose at a frame, which may be
  /// fractional.
  void apply(double frame, Side side, float weight, const Humanoid& body, Pose& pose) const;
};

}  // namespace elbowroom
