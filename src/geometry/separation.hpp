#pragma once

#include "geometry/convex.hpp"

// How far apart, or how deep in each other, convex shapes are. Nothing here allocates.
namespace elbowroom {

struct Separation {
  /// Negative where they overlap: then moving `a` by `-distance * normal` is the least that parts
  /// them.
  float distance = infinity;
  /// The closest points, or the deepest. `on_a - on_b` is `distance * normal`.
  vec3 on_a{0}, on_b{0};
  vec3 normal{y_axis};  ///< The way in which `a` leaves `b`.
  /// False if the search reached its cap. The distance is then a little too far from 0.
  bool converged = true;
};

/// Where they are further apart than `within`, it may stop early, with an infinite distance.
Separation separation(const Convex& a, const Convex& b, float within = infinity);

/// Touching counts.
bool overlaps(const Convex& a, const Convex& b);

struct SurfaceDistance {
  float distance = infinity;  ///< Negative inside.
  vec3 normal{y_axis};        ///< Outward. The nearest point is `point - distance * normal`.
};

/// For a point further out than `within`, it may stop early, with an infinite distance.
SurfaceDistance signed_distance(const Convex& shape, vec3 point, float within = infinity);

}  // namespace elbowroom
