#pragma once

#include "geometry/vector.hpp"

namespace elbowroom {

/// Scales, then rotates, then translates.
struct Transform {
  vec3 translation{0};
  quat rotation{no_rotation};
  vec3 scale{1};

  bool operator==(const Transform&) const = default;
};

mat4 to_matrix(const Transform& transform);

/// Drops any shear. A mirroring matrix gets three negative scales.
Transform to_transform(const mat4& matrix);

Transform blend(const Transform& from, const Transform& to, float fraction);

bool is_finite(const Transform& transform);

}  // namespace elbowroom
