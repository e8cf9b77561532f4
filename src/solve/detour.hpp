#pragma once

#include <span>

#include "solve/arm_chain.hpp"
#include "solve/live_pass.hpp"

namespace elbowroom {

/// A way round the body for an arm that would go through it from one pose to another. The live pass
/// alone would hold the arm on the near side, and then let it jump to the far one.
struct Detour {
  /// A turn of the upper arm in its base frame (xyz) and a bend of the elbow (w), in radians, for
  /// the first part of the way and for the second.
  std::array<vec4, 2> turns{};
  bool ends_are_clear = false;

  /// Turns the arm of a pose that is this far along the way. False if that changes nothing.
  bool apply(const PoseSpace& space, const LimitTable& limits, Side side, float progress,
             Pose& pose) const;
};

/// A pose on the direct way.
struct Waypoint {
  float progress = 0;
  Pose pose;
  ModelPose model;
};

/// The smallest detour found. It is none where the live pass will do. `way` runs from 0 to 1.
Detour plan_detour(const LivePass& pass, Side side, std::span<const Waypoint> way);

}  // namespace elbowroom
