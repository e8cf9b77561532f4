#pragma once

#include <optional>
#include <span>

#include "geometry/vector.hpp"

namespace elbowroom {

/// An axis-aligned box, empty until something is added.
struct Aabb {
  vec3 min{infinity};
  vec3 max{-infinity};

  void add(vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const Aabb& box) {
    min = glm::min(min, box.min);
    max = glm::max(max, box.max);
  }
  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] vec3 centre() const { return (min + max) * 0.5f; }
  [[nodiscard]] vec3 size() const { return max - min; }
  /// From 0 to 7.
  [[nodiscard]] vec3 corner(int number) const {
    return mix(min, max, glm::bvec3(number & 1, number & 2, number & 4));
  }
  [[nodiscard]] Aabb expanded(float margin) const { return {min - margin, max + margin}; }
  [[nodiscard]] bool overlaps(const Aabb& other) const {
    return all(lessThanEqual(min, other.max)) && all(lessThanEqual(other.min, max));
  }
  [[nodiscard]] bool contains(vec3 point) const { return overlaps({point, point}); }
  [[nodiscard]] bool contains(const Aabb& other) const {
    return all(lessThanEqual(min, other.min)) && all(lessThanEqual(other.max, max));
  }
  [[nodiscard]] float distance_squared(vec3 point) const {
    return length_squared(point - glm::min(glm::max(point, min), max));
  }
};

Aabb bounding_box(std::span<const vec3> points);

/// The distance along `ray` at which it enters the box, which is 0 from inside.
std::optional<float> intersect(const Ray& ray, const Aabb& box);

}  // namespace elbowroom
