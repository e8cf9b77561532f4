#include "geometry/lanes.hpp"

#include <bit>

// Both versions give the same bits: neither fuses or reorders operations.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__)
#define ALSO_FOR_AVX2 [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define ALSO_FOR_AVX2
#endif

namespace elbowroom::lanes {
namespace {

/// Keeps divisions finite on a triangle with no area.
constexpr float tiny = 1e-36f;
constexpr float far_away = 1e18f;

// By value, unlike the standard ones, which keeps them free of branches.
float least(float a, float b) { return a < b ? a : b; }
float most(float a, float b) { return a > b ? a : b; }

template <class Combine>
float fold(const Floats& values, Combine combine) {
  std::array<float, width / 2> half{};
  for (int i = 0; i < width / 2; ++i) half[i] = combine(values[i], values[i + width / 2]);
  return combine(combine(half[0], half[2]), combine(half[1], half[3]));
}

template <class Combine>
vec3 fold(const Vectors& v, Combine combine) {
  return {fold(v.x, combine), fold(v.y, combine), fold(v.z, combine)};
}

float edge_distance_squared(vec3 offset, vec3 edge) {
  const float along = least(most(dot(offset, edge) / (dot(edge, edge) + tiny), 0), 1);
  return length_squared(offset - edge * along);
}

/// Within 0.002 radians, and exact in the limit of small angles, which most triangles subtend.
float rough_atan2(float y, float x) {
  const float ratio = least(std::abs(x), std::abs(y)) / (most(std::abs(x), std::abs(y)) + tiny);
  const float square = ratio * ratio;
  float angle = ratio * (1 + square * (-0.32762f + square * (0.15931f - square * 0.04649f)));
  angle = std::abs(y) > std::abs(x) ? pi / 2 - angle : angle;
  return std::copysign(x < 0 ? pi - angle : angle, y);
}

void merge(const Groups& parts, Groups& whole, int lane) {
  Vectors weighted;
  for (int i = 0; i < width; ++i) weighted.set(i, parts.centre[i] * parts.area[i]);
  const float area = fold(parts.area, std::plus());
  whole.min.set(lane, fold(parts.min, least));
  whole.max.set(lane, fold(parts.max, most));
  whole.centre.set(lane, fold(weighted, std::plus()) / (area + tiny));
  whole.area_vector.set(lane, fold(parts.area_vector, std::plus()));
  whole.area[lane] = area;
}

template <class Block, class Measure>
int greatest(std::span<const Block> blocks, Measure measure) {
  Floats best{};
  best.fill(-infinity);
  // As floats, so that they share the measures' registers.
  Floats chosen{};
  Floats numbers{0, 1, 2, 3, 4, 5, 6, 7};
  for (const Block& block : blocks) {
    for (int i = 0; i < width; ++i) {
      const float value = measure(block, i);
      chosen[i] = most(value > best[i] ? numbers[i] : 0, chosen[i]);
      best[i] = most(value, best[i]);
      numbers[i] += width;
    }
  }
  const float top = fold(best, most);
  for (int i = 0; i < width; ++i) chosen[i] += best[i] < top ? far_away : 0;
  return static_cast<int>(fold(chosen, least));
}

}  // namespace

void Groups::clear(int lane) {
  min.set(lane, vec3(far_away));
  max.set(lane, vec3(-far_away));
}

ALSO_FOR_AVX2 void summarise(const Triangles& triangles, Groups& whole, int lane) {
  Groups parts;
  for (int i = 0; i < width; ++i) {
    const vec3 a = triangles.a[i];
    const vec3 b = triangles.b[i];
    const vec3 c = triangles.c[i];
    parts.min.set(
        i, {least(least(a.x, b.x), c.x), least(least(a.y, b.y), c.y), least(least(a.z, b.z), c.z)});
    parts.max.set(
        i, {most(most(a.x, b.x), c.x), most(most(a.y, b.y), c.y), most(most(a.z, b.z), c.z)});
    parts.centre.set(i, (a + b + c) * (1.0f / 3));
    parts.area_vector.set(i, 0.5f * cross(b - a, c - a));
    parts.area[i] = length(parts.area_vector[i]);
  }
  merge(parts, whole, lane);
}

ALSO_FOR_AVX2 void summarise(const Groups& groups, Groups& whole, int lane) {
  merge(groups, whole, lane);
}

ALSO_FOR_AVX2 Floats distances_squared(const Triangles& triangles, vec3 point) {
  Floats squares{};
  for (int i = 0; i < width; ++i) {
    const vec3 a = point - triangles.a[i];
    const vec3 b = point - triangles.b[i];
    const vec3 c = point - triangles.c[i];
    const vec3 ab = triangles.b[i] - triangles.a[i];
    const vec3 bc = triangles.c[i] - triangles.b[i];
    const vec3 ca = triangles.a[i] - triangles.c[i];
    const vec3 normal = cross(ca, ab);
    const float to_edges = least(least(edge_distance_squared(a, ab), edge_distance_squared(b, bc)),
                                 edge_distance_squared(c, ca));
    const float to_plane = squared(dot(a, normal)) / (dot(normal, normal) + tiny);
    const float within = least(least(dot(cross(ab, a), normal), dot(cross(bc, b), normal)),
                               dot(cross(ca, c), normal));
    squares[i] = within > 0 ? to_plane : to_edges;
  }
  return squares;
}

ALSO_FOR_AVX2 Floats distances_squared(const Groups& groups, vec3 point) {
  Floats squares{};
  for (int i = 0; i < width; ++i) {
    const vec3 below = groups.min[i] - point;
    const vec3 above = point - groups.max[i];
    squares[i] = length_squared({most(most(below.x, above.x), 0), most(most(below.y, above.y), 0),
                                 most(most(below.z, above.z), 0)});
  }
  return squares;
}

ALSO_FOR_AVX2 Floats ray_distances(const Triangles& triangles, const Ray& ray) {
  const vec3 origin = ray.origin;
  const vec3 direction = ray.direction;
  Floats distances{};
  for (int i = 0; i < width; ++i) {
    // As `intersect`. A ray in the triangle's plane gives no number, and so fails the last test.
    const vec3 ab = triangles.b[i] - triangles.a[i];
    const vec3 ac = triangles.c[i] - triangles.a[i];
    const vec3 across = cross(direction, ac);
    const vec3 offset = (origin - triangles.a[i]) * (1 / dot(ab, across));
    const vec3 lever = cross(offset, ab);
    const float u = dot(offset, across);
    const float v = dot(direction, lever);
    const float t = dot(ac, lever);
    distances[i] = least(least(u, v), least(t, 1 - u - v)) >= 0 ? t : infinity;
  }
  return distances;
}

ALSO_FOR_AVX2 Floats ray_distances(const Groups& groups, vec3 origin, vec3 inverse_direction) {
  Floats distances{};
  for (int i = 0; i < width; ++i) {
    const vec3 p = (groups.min[i] - origin) * inverse_direction;
    const vec3 q = (groups.max[i] - origin) * inverse_direction;
    const float enters = most(most(least(p.x, q.x), least(p.y, q.y)), most(least(p.z, q.z), 0));
    const float leaves = least(least(most(p.x, q.x), most(p.y, q.y)), most(p.z, q.z));
    distances[i] = enters <= leaves * 1.00001f ? enters : infinity;
  }
  return distances;
}

ALSO_FOR_AVX2 float solid_angle(const Triangles& triangles, vec3 from) {
  Floats halves{};
  for (int i = 0; i < width; ++i) {
    // tan(Ω/2) = a·(b×c) / (|a||b||c| + (a·b)|c| + (b·c)|a| + (c·a)|b|)
    const vec3 a = triangles.a[i] - from;
    const vec3 b = triangles.b[i] - from;
    const vec3 c = triangles.c[i] - from;
    const float la = length(a);
    const float lb = length(b);
    const float lc = length(c);
    halves[i] = rough_atan2(dot(a, cross(b, c)),
                            la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
  }
  return 2 * fold(halves, std::plus());
}

ALSO_FOR_AVX2 float solid_angle(const Groups& groups, vec3 from, Floats& near) {
  Floats angles{};
  Floats marks{};
  for (int i = 0; i < width; ++i) {
    const vec3 offset = groups.centre[i] - from;
    const float square = length_squared(offset);
    const float angle = dot(offset, groups.area_vector[i]) / (square * std::sqrt(square) + tiny);
    const bool is_near = square < length_squared(groups.max[i] - groups.min[i]);
    angles[i] = is_near ? 0 : angle;
    marks[i] = is_near ? groups.area[i] : 0;
  }
  near = marks;
  return fold(angles, std::plus());
}

ALSO_FOR_AVX2 int furthest(std::span<const Vectors> points, vec3 direction) {
  return greatest(points, [=](const Vectors& block, int i) { return dot(block[i], direction); });
}

ALSO_FOR_AVX2 int highest(std::span<const Planes> planes, vec3 point) {
  return greatest(planes, [=](const Planes& block, int i) {
    return dot(block.normal[i], point) - block.offset[i];
  });
}

ALSO_FOR_AVX2 void overlaps_after(std::span<const Boxes> boxes, int index,
                                  std::vector<int>& found) {
  static constexpr Floats bits{1, 2, 4, 8, 16, 32, 64, 128};
  const vec3 low = boxes[index / width].min[index % width];
  const vec3 high = boxes[index / width].max[index % width];
  unsigned wanted = ~1U << static_cast<unsigned>(index % width);
  for (int block = index / width; block < count_of(boxes); ++block, wanted = ~0U) {
    const auto& [min, max] = boxes[block];
    if (min.x[0] > high.x) break;
    Floats marks{};
    for (int i = 0; i < width; ++i) {
      const float x = min.x[i], y = min.y[i], z = min.z[i], top = max.y[i], back = max.z[i];
      float mark = bits[i];
      mark = x <= high.x ? mark : 0;
      mark = y <= high.y ? mark : 0;
      mark = z <= high.z ? mark : 0;
      mark = top >= low.y ? mark : 0;
      marks[i] = back >= low.z ? mark : 0;
    }
    const auto all = static_cast<unsigned>(static_cast<int>(fold(marks, std::plus())));
    for (unsigned hits = all & wanted; hits != 0; hits &= hits - 1) {
      found.push_back(block * width + std::countr_zero(hits));
    }
  }
}

}  // namespace elbowroom::lanes
