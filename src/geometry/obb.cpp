#include "geometry/obb.hpp"

#include "geometry/sat.hpp"

namespace elbowroom {
namespace {

Aabb bounds_along(const mat3& axes, std::span<const vec3> points) {
  Aabb box;
  for (const vec3 point : points) box.add(point * axes);
  return box;
}

/// Unlike the volume, it still tells boxes apart where the points are flat.
float half_area(vec3 size) { return size.x * size.y + size.y * size.z + size.z * size.x; }

/// Tries each way of laying a face of the hull on one side of the box and an edge along another.
mat3 tightest_axes(const Hull& hull) {
  mat3 best(1);
  float least = 0.98f * half_area(hull.bounds.size());
  for (const Hull::Facet& face : hull.faces) {
    for (const Hull::Edge& edge : hull.edges) {
      // Only an edge on the outline, seen along the normal, can touch a side.
      const float left = dot(hull.faces[edge.left].normal, face.normal);
      const float right = dot(hull.faces[edge.right].normal, face.normal);
      const vec3 across = cross(hull.vertices[edge.to] - hull.vertices[edge.from], face.normal);
      if (left * right > 1e-4f || length(across) < 1e-4f * hull.reach) continue;
      const vec3 side = normalize(flattened(across, face.normal));
      const mat3 axes(side, face.normal, cross(side, face.normal));
      if (const float area = half_area(bounds_along(axes, hull.vertices).size()); area < least) {
        least = area;
        best = axes;
      }
    }
  }
  return best;
}

}  // namespace

bool Obb::overlaps(const Obb& other) const {
  return best_axis(Convex::box(*this), Convex::box(other), 0).distance <= 0;
}

Obb fit_obb(std::span<const vec3> points) {
  if (points.empty()) return {};
  const Result<Hull> hull = convex_hull(points);
  const quat rotation = hull ? normalize(quat_cast(tightest_axes(*hull))) : no_rotation;
  const Aabb box = bounds_along(mat3_cast(rotation), points);
  return {{rotation * box.centre(), rotation}, box.size() * 0.5f};
}

std::optional<float> intersect(const Ray& ray, const Obb& box) {
  return intersect(box.frame.to_local(ray), Aabb{-box.half_size, box.half_size});
}

}  // namespace elbowroom
