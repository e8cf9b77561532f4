#include "geometry/aabb.hpp"

#include <algorithm>

namespace elbowroom {

Aabb bounding_box(std::span<const vec3> points) {
  Aabb box;
  for (const vec3 point : points) box.add(point);
  return box;
}

std::optional<float> intersect(const Ray& ray, const Aabb& box) {
  if (box.empty()) return std::nullopt;
  float enters = 0;
  float leaves = infinity;
  for (int axis = 0; axis < 3; ++axis) {
    const float to_min = box.min[axis] - ray.origin[axis];
    const float to_max = box.max[axis] - ray.origin[axis];
    const float speed = ray.direction[axis];
    if (speed == 0) {
      if (to_min > 0 || to_max < 0) return std::nullopt;
      continue;
    }
    enters = std::max(enters, (speed > 0 ? to_min : to_max) / speed);
    leaves = std::min(leaves, (speed > 0 ? to_max : to_min) / speed);
  }
  return enters <= leaves ? std::optional(enters) : std::nullopt;
}

}  // namespace elbowroom
