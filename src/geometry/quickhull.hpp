#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/vector.hpp"

namespace elbowroom {

struct HullTriangle {
  std::array<int, 3> corners{};  ///< Into the points, anticlockwise seen from outside.
  glm::dvec3 area_vector{0};     ///< To a scale that all the triangles share.
};

/// The closed surface around `points`, which must not be flat. `seed` names four that span a
/// volume. It takes in the furthest point until it has `max_vertices` or none is `tolerance` out.
std::vector<HullTriangle> quickhull(std::span<const vec3> points, std::array<int, 4> seed,
                                    int max_vertices, float tolerance);

}  // namespace elbowroom
