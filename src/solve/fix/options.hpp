#pragma once

#include <cstdint>
#include <optional>

#include "rig/body_parts.hpp"
#include "solve/skin/options.hpp"

namespace elbowroom {

/// Which side of the body a sunken arm comes out on.
enum class WayRound : uint8_t { Nearest, InFront, Behind, Outside };

struct FrameRange {
  int first = 0;
  int last = 0;

  [[nodiscard]] int count() const { return last - first + 1; }
  [[nodiscard]] bool contains(int frame) const { return frame >= first && frame <= last; }
  bool operator==(const FrameRange&) const = default;
};

inline constexpr float default_clearance_cm = 0.2f;
inline constexpr float max_clearance_cm = 5;

struct FixOptions {
  /// The gap to leave between skins, on a person of 1.75 m.
  float clearance_cm = default_clearance_cm;
  CheckOptions check;
  /// Only these frames change. With none, the whole clip.
  std::optional<FrameRange> range;
  PartSet parts = whole_body;  ///< Those that may move.
  WayRound way = WayRound::Nearest;

  bool operator==(const FixOptions&) const = default;
};

}  // namespace elbowroom
