#pragma once

#include <vector>

#include "geometry/aabb.hpp"
#include "geometry/triangle.hpp"

namespace elbowroom::test {

struct Soup {
  std::vector<vec3> positions;
  std::vector<Face> faces;

  void add_quad(vec3 a, vec3 b, vec3 c, vec3 d) {
    const auto first = static_cast<uint32_t>(positions.size());
    positions.insert(positions.end(), {a, b, c, d});
    faces.insert(faces.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
  }

  /// The side of `box` that looks along `axis`, up it or down.
  void add_side(Aabb box, int axis, bool up) {
    (up ? box.min : box.max)[axis] = (up ? box.max : box.min)[axis];
    vec3 across(0);
    across[(axis + 1) % 3] = box.size()[(axis + 1) % 3];
    add_quad(box.min, box.min + across, box.max, box.max - across);
  }

  void add_box(const Aabb& box) {
    for (int side = 0; side < 6; ++side) add_side(box, side / 2, side % 2 == 0);
  }

  /// The surface that `at` gives over the unit square.
  template <class At>
  void add_sheet(int columns, int rows, At at) {
    for (int i = 0; i < columns * rows; ++i) {
      const auto corner = [&](int right, int up) {
        return at(ratio(i % columns + right, columns), ratio(i / columns + up, rows));
      };
      add_quad(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1));
    }
  }
};

/// A top 4 cm thick and 75 cm high, then four legs that reach into it.
inline std::vector<Aabb> table_boxes() {
  std::vector<Aabb> boxes{{{-0.8f, 0.71f, -0.45f}, {0.8f, 0.75f, 0.45f}}};
  for (const float x : {-0.7f, 0.7f}) {
    for (const float z : {-0.35f, 0.35f}) {
      boxes.push_back({{x - 0.03f, 0, z - 0.03f}, {x + 0.03f, 0.73f, z + 0.03f}});
    }
  }
  return boxes;
}

/// 8 cm wide and 10 cm high with walls of 5 mm, and a handle towards +X.
inline Soup mug(int columns) {
  Soup soup;
  const std::array<vec2, 6> section{
      {{0, 0}, {0.04f, 0}, {0.04f, 0.1f}, {0.035f, 0.1f}, {0.035f, 0.005f}, {0, 0.005f}}};
  for (size_t i = 1; i < section.size(); ++i) {
    soup.add_sheet(columns, columns / 8, [&](float u, float v) {
      const vec2 point = mix(section[i - 1], section[i], v);
      return vec3(point.x * std::cos(2 * pi * u), point.y, point.x * std::sin(2 * pi * u));
    });
  }
  soup.add_sheet(12, 8, [](float u, float v) {
    const float reach = 0.03f + 0.005f * std::cos(2 * pi * v);
    return vec3(0.038f + reach * std::sin(pi * u), 0.05f + reach * std::cos(pi * u),
                0.005f * std::sin(2 * pi * v));
  });
  return soup;
}

}  // namespace elbowroom::test
