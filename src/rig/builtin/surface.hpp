#pragma once

#include <functional>
#include <span>
#include <vector>

#include "geometry/triangle.hpp"

namespace elbowroom::builtin {

/// One closed shell that faces outwards.
struct Surface {
  std::vector<vec3> positions;
  std::vector<vec3> normals;
  std::vector<Face> faces;
};

/// A closed line of points: one cross-section of a loft.
using Ring = std::vector<vec3>;

/// `point_at(angle_rad)` at `count` even steps round a turn.
Ring ring_of(int count, const std::function<vec3(float)>& point_at);

/// The ellipse with the half-axes `u` and `v`.
Ring ellipse(int count, vec3 centre, vec3 u, vec3 v);

/// Joins rings of one size in order, and closes each end with a fan.
Surface loft(std::span<const Ring> rings);

/// `detail` is the number of points round the equator, which lies across the turned Y axis.
Surface ellipsoid(int detail, vec3 centre, vec3 radii, quat turn = no_rotation);

/// A round-ended cord along `path`.
Surface cord(std::span<const vec3> path, float radius);

/// A band round `loop`, which lies across `axis`. Its cross-section is a rounded box.
Surface band(const Ring& loop, vec3 axis, float half_width, float half_thickness);

}  // namespace elbowroom::builtin
