#pragma once

#include "geometry/convex.hpp"

namespace elbowroom {

struct SeparatingAxis {
  /// The gap between the shapes along `normal`. Where it is negative, they overlap, and moving `a`
  /// by `-distance * normal` is the least that parts them.
  float distance = -infinity;
  vec3 normal{y_axis};  ///< The way in which `a` leaves `b`.
};

/// The separating axis test, for boxes and hulls: the face normal, or direction across an edge of
/// each, with the widest gap. It stops at any gap wider than `within`. It allocates nothing.
SeparatingAxis best_axis(const Convex& a, const Convex& b, float within = infinity);

}  // namespace elbowroom
