#pragma once

#include <optional>
#include <span>

#include "geometry/vector.hpp"

namespace elbowroom {

struct Sphere {
  vec3 centre{0};
  float radius = 0;

  [[nodiscard]] bool overlaps(const Sphere& other) const {
    return length_squared(other.centre - centre) <= squared(radius + other.radius);
  }
  [[nodiscard]] bool contains(vec3 point) const { return distance(point, centre) <= radius; }
  [[nodiscard]] bool contains(const Sphere& other) const {
    return distance(other.centre, centre) + other.radius <= radius;
  }
};

/// Holds every point, and is within a few percent of the smallest sphere that does.
Sphere bounding_sphere(std::span<const vec3> points);

/// The distance along `ray` at which it enters the sphere, which is 0 from inside.
std::optional<float> intersect(const Ray& ray, const Sphere& sphere);

}  // namespace elbowroom
