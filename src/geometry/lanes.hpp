#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/aabb.hpp"

// Eight shapes side by side, and queries on all of them at once. The loops have no branches, so
// compilers turn them into vector instructions.
namespace elbowroom::lanes {

inline constexpr int width = 8;
using Floats = std::array<float, width>;

struct alignas(32) Vectors {
  Floats x{}, y{}, z{};

  [[nodiscard]] vec3 operator[](int lane) const { return {x[lane], y[lane], z[lane]}; }
  void set(int lane, vec3 v) {
    x[lane] = v.x;
    y[lane] = v.y;
    z[lane] = v.z;
  }
};

struct Triangles {
  Vectors a, b, c;
};

struct Planes {
  Vectors normal;
  Floats offset{};
};

struct Boxes {
  Vectors min, max;
};

/// Groups of triangles. From afar, each is one small flat patch.
struct Groups {
  Vectors min, max;
  Vectors centre;
  Vectors area_vector;
  Floats area{};

  /// An empty group is out of every query's reach.
  void clear(int lane);
};

/// Makes one lane of `whole` stand for all the lanes of the first argument.
void summarise(const Triangles& triangles, Groups& whole, int lane);
void summarise(const Groups& groups, Groups& whole, int lane);

Floats distances_squared(const Triangles& triangles, vec3 point);
Floats distances_squared(const Groups& groups, vec3 point);

/// Infinite where the ray misses.
Floats ray_distances(const Triangles& triangles, const Ray& ray);
Floats ray_distances(const Groups& groups, vec3 origin, vec3 inverse_direction);

float solid_angle(const Triangles& triangles, vec3 from);
/// Of the groups that are far enough to count as patches. For the others, `near` is above 0.
float solid_angle(const Groups& groups, vec3 from, Floats& near);

// These number the lanes of all the blocks in one run.

/// The first of the points that lie furthest along `direction`.
int furthest(std::span<const Vectors> points, vec3 direction);
/// The first of the planes that `point` is highest above.
int highest(std::span<const Planes> planes, vec3 point);
/// Appends the boxes after number `index` that overlap it. They must be in order of `min.x`.
void overlaps_after(std::span<const Boxes> boxes, int index, std::vector<int>& found);

}  // namespace elbowroom::lanes
