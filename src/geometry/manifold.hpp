#pragma once

#include "geometry/convex.hpp"

namespace elbowroom {

/// The few points that stand for the patch where two shapes touch, or are about to.
struct Manifold {
  struct Point {
    vec3 on_a{0};
    float distance = 0;  ///< Negative where they overlap.
  };

  vec3 normal{y_axis};  ///< The way in which `a` leaves `b`.
  std::array<Point, 4> slots{};
  int count = 0;

  [[nodiscard]] std::span<const Point> points() const { return std::span(slots).first(count); }
  [[nodiscard]] vec3 on_b(const Point& point) const { return point.on_a - normal * point.distance; }
};

/// It has no points if the shapes are further apart than `within`.
Manifold manifold(const Convex& a, const Convex& b, float within);

/// The same against everything below `height`.
Manifold floor_manifold(const Convex& a, float height, float within);

}  // namespace elbowroom
