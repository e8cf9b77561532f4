#pragma once

#include <cmath>
#include <limits>
#include <numbers>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "base/numbers.hpp"

namespace elbowroom {

using glm::mat3;
using glm::mat4;
using glm::quat;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr vec3 x_axis{1, 0, 0};
inline constexpr vec3 y_axis{0, 1, 0};
inline constexpr vec3 z_axis{0, 0, 1};
inline constexpr quat no_rotation{1, 0, 0, 0};

inline float length_squared(vec3 v) { return dot(v, v); }

/// The unit vector along `v`, or `fallback` where `v` has no direction.
inline vec3 direction_or(vec3 v, vec3 fallback) {
  const float square = length_squared(v);
  return square > 1e-24f ? v / std::sqrt(square) : fallback;
}

/// A unit vector at right angles to `v`, always the same one.
inline vec3 perpendicular_to(vec3 v) {
  const bool along_z = v.z * v.z > 0.9f * length_squared(v);
  return direction_or(cross(cross(v, along_z ? x_axis : z_axis), v), z_axis);
}

/// What is left of `v` without its part along the unit vector `axis`.
inline vec3 flattened(vec3 v, vec3 axis) { return v - axis * dot(v, axis); }

inline int largest_axis(vec3 v) { return v.x >= v.y && v.x >= v.z ? 0 : (v.y >= v.z ? 1 : 2); }

inline vec3 transform_point(const mat4& matrix, vec3 point) {
  return vec3(matrix[0] * point.x + matrix[1] * point.y + matrix[2] * point.z + matrix[3]);
}

inline bool is_finite(vec3 v) { return std::isfinite(v.x + v.y + v.z); }

/// A half-line. `direction` has unit length.
struct Ray {
  vec3 origin{0};
  vec3 direction{z_axis};

  [[nodiscard]] vec3 at(float distance) const { return origin + direction * distance; }
};

}  // namespace elbowroom
