#pragma once

#include <algorithm>
#include <functional>

#include "geometry/aabb.hpp"
#include "rig/builtin/surface.hpp"

namespace elbowroom::builtin {

/// A solid, as roughly the distance to its surface: negative inside. Fields melt into each other,
/// which suits the parts that branch and so can't be lofted.
using Field = std::function<float(vec3)>;

/// Exact on the surface, and near enough around it.
inline float ellipsoid_distance(vec3 point, vec3 centre, vec3 radii) {
  const vec3 scaled = (point - centre) / radii;
  const float reach = length(scaled);
  const float slope = length(scaled / radii);
  return slope > 0 ? reach * (reach - 1) / slope : -radii.x;
}

/// A capsule whose radius changes from `a` to `b`.
inline float limb_distance(vec3 point, vec3 a, vec3 b, float radius_a, float radius_b) {
  const float along = std::clamp(dot(point - a, b - a) / length_squared(b - a), 0.0f, 1.0f);
  return distance(point, mix(a, b, along)) - glm::mix(radius_a, radius_b, along);
}

/// Both solids, with the crease filled in wherever their distances differ by less than `fillet`.
inline float melted(float a, float b, float fillet) {
  return std::min(a, b) - squared(std::max(fillet - std::abs(a - b), 0.0f)) / (4 * fillet);
}

/// What both solids share, with the edge rounded.
inline float trimmed(float a, float b, float fillet) { return -melted(-a, -b, fillet); }

/// Where a ray that starts inside the solid leaves it, within a metre.
vec3 exit_point(const Field& field, const Ray& ray);

/// The solid's surface, which must lie within `bounds`. It is sampled at whole multiples of
/// `cell`, and a gap that no sample falls in closes up.
Surface contour(const Field& field, const Aabb& bounds, float cell);

}  // namespace elbowroom::builtin
