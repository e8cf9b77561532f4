#include "geometry/transform.hpp"

#include "geometry/rotation.hpp"

namespace elbowroom {

mat4 to_matrix(const Transform& transform) {
  const mat3 axes = mat3_cast(transform.rotation);
  return {vec4(axes[0] * transform.scale.x, 0), vec4(axes[1] * transform.scale.y, 0),
          vec4(axes[2] * transform.scale.z, 0), vec4(transform.translation, 1)};
}

Transform to_transform(const mat4& matrix) {
  const mat3 axes(matrix);
  const float handedness = determinant(axes) < 0 ? -1 : 1;
  const vec3 y = direction_or(axes[1] * handedness, y_axis);
  const vec3 x = direction_or(flattened(axes[0] * handedness, y), perpendicular_to(y));
  return {.translation = vec3(matrix[3]),
          .rotation = normalize(quat_cast(mat3(x, y, cross(x, y)))),
          .scale = vec3(length(axes[0]), length(axes[1]), length(axes[2])) * handedness};
}

Transform blend(const Transform& from, const Transform& to, float fraction) {
  if (from == to) return from;
  return {.translation = mix(from.translation, to.translation, fraction),
          .rotation = blend(from.rotation, to.rotation, fraction),
          .scale = mix(from.scale, to.scale, fraction)};
}

bool is_finite(const Transform& transform) {
  return is_finite(transform.translation) && is_finite(transform.scale) &&
         std::isfinite(dot(transform.rotation, transform.rotation));
}

}  // namespace elbowroom
