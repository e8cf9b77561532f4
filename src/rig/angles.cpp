#include "rig/angles.hpp"

#include "geometry/rotation.hpp"

namespace elbowroom {

quat from_euler(vec3 angles_deg) {
  const vec3 angles = radians(angles_deg);
  return angleAxis(angles.x, x_axis) * angleAxis(angles.y, y_axis) * angleAxis(angles.z, z_axis);
}

std::array<vec3, 2> euler_triples(quat rotation, float z_at_pole_deg) {
  // Multiplying out Rx · Ry · Rz gives, with c = cos(y/2) and s = sin(y/2):
  //   (w + qy, qx + qz) = (c + s) · (cos, sin)((x + z) / 2)
  //   (w − qy, qx − qz) = (c − s) · (cos, sin)((x − z) / 2)
  // Unlike reading a matrix, this stays accurate next to the poles.
  const vec2 plus(rotation.w + rotation.y, rotation.x + rotation.z);
  const vec2 minus(rotation.w - rotation.y, rotation.x - rotation.z);
  const float y = glm::degrees(2 * std::atan2(length(plus), length(minus))) - 90;
  float half_sum = glm::degrees(std::atan2(plus.y, plus.x));
  float half_difference = glm::degrees(std::atan2(minus.y, minus.x));
  constexpr float at_pole = 1e-4f;
  if (length(minus) < at_pole) half_difference = half_sum - z_at_pole_deg;
  if (length(plus) < at_pole) half_sum = half_difference + z_at_pole_deg;

  const float x = half_sum + half_difference;
  const float z = half_sum - half_difference;
  return {vec3(unwrapped(x, 0), y, unwrapped(z, 0)),
          vec3(unwrapped(x + 180, 0), unwrapped(180 - y, 0), unwrapped(z + 180, 0))};
}

float unwrapped(float angle_deg, float target_deg) {
  const float gap = angle_deg - target_deg;
  return std::abs(gap) <= 180 ? angle_deg : angle_deg - 360 * std::round(gap / 360);
}

vec3 to_swing_twist(quat rotation) {
  if (rotation.w < 0) rotation = -rotation;
  const float cosine = std::sqrt(squared(rotation.w) + squared(rotation.y));  // of half the swing
  if (cosine < 1e-6f) return vec3(rotation.x, 0, rotation.z) * 180.0f;
  // swing = rotation · twist⁻¹, where twist = (w, 0, y, 0) / cosine.
  const quat swing(cosine, (rotation.x * rotation.w + rotation.z * rotation.y) / cosine, 0,
                   (rotation.z * rotation.w - rotation.x * rotation.y) / cosine);
  return degrees(rotation_vector(swing) + y_axis * (2 * std::atan2(rotation.y, rotation.w)));
}

quat from_swing_twist(vec3 angles_deg) {
  const vec3 angles = radians(angles_deg);
  return from_rotation_vector({angles.x, 0, angles.z}) * angleAxis(angles.y, y_axis);
}

}  // namespace elbowroom
