#include "geometry/sphere.hpp"

#include <algorithm>

#include "geometry/aabb.hpp"

namespace elbowroom {

Sphere bounding_sphere(std::span<const vec3> points) {
  if (points.empty()) return {};
  // Ever shorter steps towards the furthest point close in on the best centre.
  constexpr int rounds = 48;
  Sphere best{bounding_box(points).centre(), infinity};
  vec3 centre = best.centre;
  for (int round = 0; round < rounds; ++round) {
    const vec3 furthest =
        std::ranges::max(points, {}, [&](vec3 point) { return length_squared(point - centre); });
    if (const float radius = distance(furthest, centre); radius < best.radius) {
      best = {centre, radius};
    }
    centre += (furthest - centre) * ratio(1, round + 4);
  }
  return best;
}

std::optional<float> intersect(const Ray& ray, const Sphere& sphere) {
  if (sphere.contains(ray.origin)) return 0.0f;
  // Measured from the ray's nearest point, which stays precise for a small sphere far away.
  const float nearest = dot(sphere.centre - ray.origin, ray.direction);
  const float chord_squared =
      squared(sphere.radius) - length_squared(ray.at(nearest) - sphere.centre);
  if (nearest < 0 || chord_squared < 0) return std::nullopt;
  return std::max(nearest - std::sqrt(chord_squared), 0.0f);
}

}  // namespace elbowroom
