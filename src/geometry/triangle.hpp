#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "geometry/vector.hpp"

namespace elbowroom {

/// Three vertex indices, anticlockwise seen from outside.
using Face = std::array<uint32_t, 3>;

struct Triangle {
  vec3 a, b, c;

  /// The normal, as long as the triangle's area.
  [[nodiscard]] vec3 area_vector() const { return 0.5f * cross(b - a, c - a); }
  [[nodiscard]] vec3 centre() const { return (a + b + c) / 3.0f; }
  [[nodiscard]] vec3 at(vec3 weights) const {
    return a * weights.x + b * weights.y + c * weights.z;
  }
};

template <class Positions>
Triangle triangle_of(const Face& face, const Positions& positions) {
  return {positions[face[0]], positions[face[1]], positions[face[2]]};
}

/// The corners' weights for the point of the triangle nearest to `point`.
vec3 nearest_weights(const Triangle& triangle, vec3 point);

/// The distance along `ray` at which it meets the triangle, from either side.
std::optional<float> intersect(const Ray& ray, const Triangle& triangle);

/// The solid angle that the triangle fills, positive seen from behind.
float solid_angle(const Triangle& triangle, vec3 from);

}  // namespace elbowroom
