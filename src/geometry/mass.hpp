#pragma once

#include "geometry/convex.hpp"

namespace elbowroom {

/// Of a solid with a density of 1.
struct MassProperties {
  float volume = 0;
  vec3 centre{0};
  mat3 inertia{0};  ///< About `centre`.
};

MassProperties mass_properties(const Convex& shape);
/// Where shapes overlap, the overlap counts twice.
MassProperties mass_properties(std::span<const Convex> shapes);

}  // namespace elbowroom
