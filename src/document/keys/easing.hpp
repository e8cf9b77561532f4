#pragma once

#include <cstdint>

namespace elbowroom {

/// How a channel gets from a key to the next.
enum class Easing : uint8_t {
  Hold,
  Linear,
  Smooth,  ///< A spline, which flows through a key unless the motion turns back there.
  EaseIn,
  EaseOut,
  EaseInOut,
  Overshoot,
  Bounce,
  Elastic,
};

/// The share of the way gone after this share of the time. `Smooth` is as between two rests.
float ease(Easing easing, float time_share);

}  // namespace elbowroom
