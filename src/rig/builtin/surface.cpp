#include "rig/builtin/surface.hpp"

#include <numeric>

namespace elbowroom::builtin {
namespace {

vec3 centre_of(const Ring& ring) {
  return std::accumulate(ring.begin(), ring.end(), vec3(0)) / static_cast<float>(ring.size());
}

/// Quads from each of the first `strips` rings to the next, the last leading back to the first.
Surface join(std::span<const Ring> rings, size_t strips) {
  Surface surface;
  for (const Ring& ring : rings) {
    surface.positions.insert(surface.positions.end(), ring.begin(), ring.end());
  }
  const size_t around = rings.front().size();
  const auto at = [&](size_t ring, size_t point) {
    return static_cast<uint32_t>((ring % rings.size()) * around + point % around);
  };
  for (size_t ring = 0; ring < strips; ++ring) {
    for (size_t i = 0; i < around; ++i) {
      surface.faces.push_back({at(ring, i), at(ring, i + 1), at(ring + 1, i + 1)});
      surface.faces.push_back({at(ring, i), at(ring + 1, i + 1), at(ring + 1, i)});
    }
  }
  return surface;
}

/// Turns the faces outwards, so that rings may run either way round, and finds the normals.
Surface finished(Surface surface) {
  float volume = 0;
  for (const Face& face : surface.faces) {
    const Triangle triangle = triangle_of(face, surface.positions);
    volume += dot(triangle.a - surface.positions.front(), triangle.area_vector());
  }
  surface.normals.assign(surface.positions.size(), vec3(0));
  for (Face& face : surface.faces) {
    if (volume < 0) std::swap(face[1], face[2]);
    const vec3 area = triangle_of(face, surface.positions).area_vector();
    for (const uint32_t corner : face) surface.normals[corner] += area;
  }
  for (vec3& normal : surface.normals) normal = direction_or(normal, y_axis);
  return surface;
}

}  // namespace

Ring ring_of(int count, const std::function<vec3(float)>& point_at) {
  Ring ring(count);
  for (int i = 0; i < count; ++i) ring[i] = point_at(2 * pi * ratio(i, count));
  return ring;
}

Ring ellipse(int count, vec3 centre, vec3 u, vec3 v) {
  return ring_of(count,
                 [&](float angle) { return centre + u * std::cos(angle) + v * std::sin(angle); });
}

Surface loft(std::span<const Ring> rings) {
  Surface surface = join(rings, rings.size() - 1);
  const auto around = static_cast<uint32_t>(rings.front().size());
  const auto first_hub = static_cast<uint32_t>(surface.positions.size());
  const uint32_t last_ring = first_hub - around;
  surface.positions.push_back(centre_of(rings.front()));
  surface.positions.push_back(centre_of(rings.back()));
  for (uint32_t i = 0; i < around; ++i) {
    const uint32_t next = (i + 1) % around;
    surface.faces.push_back({first_hub, next, i});
    surface.faces.push_back({first_hub + 1, last_ring + i, last_ring + next});
  }
  return finished(std::move(surface));
}

Surface ellipsoid(int detail, vec3 centre, vec3 radii, quat turn) {
  const int count = detail / 2;
  std::vector<Ring> rings;
  for (int i = 0; i < count; ++i) {
    const float angle = pi * ratio(2 * i + 1, 2 * count);
    const vec3 size = radii * vec3(std::sin(angle), std::cos(angle), std::sin(angle));
    rings.push_back(ellipse(detail, centre + turn * y_axis * size.y, turn * x_axis * size.x,
                            turn * z_axis * size.z));
  }
  return loft(rings);
}

Surface cord(std::span<const vec3> path, float radius) {
  const int last = count_of(path) - 1;
  std::vector<Ring> rings;
  for (int i = 0; i <= last; ++i) {
    const vec3 along = normalize(path[std::min(i + 1, last)] - path[std::max(i - 1, 0)]);
    const vec3 u = perpendicular_to(along);
    const auto add = [&](float ahead, float size) {
      rings.push_back(ellipse(6, path[i] + along * ahead * radius, u * size * radius,
                              cross(along, u) * size * radius));
    };
    if (i == 0) add(-0.8f, 0.6f);
    add(0, 1);
    if (i == last) add(0.8f, 0.6f);
  }
  return loft(rings);
}

Surface band(const Ring& loop, vec3 axis, float half_width, float half_thickness) {
  const vec3 centre = centre_of(loop);
  const float flat = half_width - half_thickness;
  std::vector<Ring> rings;
  for (const vec3 point : loop) {
    const vec3 out = normalize(flattened(point - centre, axis));
    rings.push_back(ring_of(6, [&](float angle) {
      // Three points round each edge, and flat between them.
      const float across = std::sin(angle + pi / 6);
      return point + axis * (std::copysign(flat, across) + across * half_thickness) +
             out * std::cos(angle + pi / 6) * half_thickness;
    }));
  }
  return finished(join(rings, rings.size()));
}

}  // namespace elbowroom::builtin
