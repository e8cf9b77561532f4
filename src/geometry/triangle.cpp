#include "geometry/triangle.hpp"

namespace elbowroom {

vec3 nearest_weights(const Triangle& triangle, vec3 point) {
  // Tests the Voronoi regions of the corners and edges in turn; what is left is the face.
  const vec3 ab = triangle.b - triangle.a;
  const vec3 ac = triangle.c - triangle.a;
  const auto along_edges = [&](vec3 corner) {
    return vec2(dot(ab, point - corner), dot(ac, point - corner));
  };
  const vec2 a = along_edges(triangle.a);
  if (a.x <= 0 && a.y <= 0) return x_axis;
  const vec2 b = along_edges(triangle.b);
  if (b.x >= 0 && b.y <= b.x) return y_axis;
  const vec2 c = along_edges(triangle.c);
  if (c.y >= 0 && c.x <= c.y) return z_axis;

  const auto share = [](float part, float rest) { return part > 0 ? part / (part + rest) : 0.0f; };
  const vec3 areas(b.x * c.y - c.x * b.y, c.x * a.y - a.x * c.y, a.x * b.y - b.x * a.y);
  if (areas.z <= 0 && a.x > 0 && b.x <= 0) return mix(x_axis, y_axis, share(a.x, -b.x));
  if (areas.y <= 0 && a.y > 0 && c.y <= 0) return mix(x_axis, z_axis, share(a.y, -c.y));
  if (areas.x <= 0 && b.y >= b.x && c.x >= c.y) {
    return mix(y_axis, z_axis, share(b.y - b.x, c.x - c.y));
  }
  // Rounding can leave a sliver with a negative area here.
  const vec3 weights = max(areas, 0.0f);
  const float total = weights.x + weights.y + weights.z;
  return total > 0 ? weights / total : x_axis;
}

std::optional<float> intersect(const Ray& ray, const Triangle& triangle) {
  // Solves origin + t·direction = a + u·ab + v·ac by Cramer's rule.
  const vec3 ab = triangle.b - triangle.a;
  const vec3 ac = triangle.c - triangle.a;
  const vec3 across = cross(ray.direction, ac);
  const float determinant = dot(ab, across);
  if (determinant == 0) return std::nullopt;
  const vec3 offset = (ray.origin - triangle.a) / determinant;
  const float u = dot(offset, across);
  if (u < 0 || u > 1) return std::nullopt;
  const vec3 lever = cross(offset, ab);
  const float v = dot(ray.direction, lever);
  const float t = dot(ac, lever);
  return v >= 0 && u + v <= 1 && t >= 0 ? std::optional(t) : std::nullopt;
}

float solid_angle(const Triangle& triangle, vec3 from) {
  // tan(Ω/2) = a·(b×c) / (|a||b||c| + (a·b)|c| + (b·c)|a| + (c·a)|b|)
  const vec3 a = triangle.a - from;
  const vec3 b = triangle.b - from;
  const vec3 c = triangle.c - from;
  const float la = length(a);
  const float lb = length(b);
  const float lc = length(c);
  return 2 * std::atan2(dot(a, cross(b, c)),
                        la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
}

}  // namespace elbowroom
