#include "geometry/rotation.hpp"

namespace elbowroom {
namespace {

vec3 nearest_axis(vec3 v) {
  const int axis = largest_axis(abs(v));
  vec3 result(0);
  result[axis] = v[axis] < 0 ? -1 : 1;
  return result;
}

}  // namespace

quat shortest_arc(vec3 from, vec3 to) {
  const float w = 1 + dot(from, to);
  if (w < 1e-6f) return {0, perpendicular_to(from)};
  return normalize(quat(w, cross(from, to)));
}

vec3 rotation_vector(quat rotation) {
  if (rotation.w < 0) rotation = -rotation;
  const vec3 axis(rotation.x, rotation.y, rotation.z);
  const float sine = length(axis);
  return sine < 1e-9f ? 2.0f * axis : axis * (2 * std::atan2(sine, rotation.w) / sine);
}

quat from_rotation_vector(vec3 vector_rad) {
  const float angle = length(vector_rad);
  if (angle < 1e-9f) return {1, 0.5f * vector_rad};
  return {std::cos(angle / 2), vector_rad * (std::sin(angle / 2) / angle)};
}

float angle_between_deg(quat a, quat b) {
  return glm::degrees(length(rotation_vector(conjugate(a) * b)));
}

float angle_between_deg(vec3 a, vec3 b) {
  return glm::degrees(std::atan2(length(cross(a, b)), dot(a, b)));
}

float angle_about(vec3 axis, vec3 from, vec3 to) {
  return std::atan2(dot(cross(from, to), axis), dot(flattened(from, axis), to));
}

quat blend(quat from, quat to, float fraction) { return normalize(slerp(from, to, fraction)); }

quat snapped_to_axes(quat rotation) {
  const vec3 y = nearest_axis(rotation * y_axis);
  const vec3 x = nearest_axis(flattened(rotation * x_axis, y));
  return quat_cast(mat3(x, y, cross(x, y)));
}

}  // namespace elbowroom
