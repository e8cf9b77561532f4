#pragma once

#include "geometry/vector.hpp"

namespace elbowroom {

/// The smallest rotation that takes unit vector `from` to unit vector `to`.
quat shortest_arc(vec3 from, vec3 to);

/// Axis times angle in radians, the short way round.
vec3 rotation_vector(quat rotation);
quat from_rotation_vector(vec3 vector_rad);

float angle_between_deg(quat a, quat b);
float angle_between_deg(vec3 a, vec3 b);

/// The angle in radians, anticlockwise about unit vector `axis`, from `from` to `to`.
float angle_about(vec3 axis, vec3 from, vec3 to);

/// Interpolates the short way round.
quat blend(quat from, quat to, float fraction);

/// The nearest of the 24 rotations that take axes to axes.
quat snapped_to_axes(quat rotation);

}  // namespace elbowroom
