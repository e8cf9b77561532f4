#pragma once

#include "geometry/convex.hpp"
#include "geometry/triangle.hpp"

namespace elbowroom {

/// At most `max_pieces` hulls that together stand for a concave mesh, such as a table. It gives no
/// more than it needs: a convex mesh gets one. Gaps under about a fortieth of the mesh's size are
/// filled. The mesh may be open, or made of parts that overlap.
/// Fails as `convex_hull` does, or if there are no faces or one names a missing vertex.
Result<std::vector<Convex>> decompose(std::span<const vec3> positions, std::span<const Face> faces,
                                      int max_pieces = 16);

}  // namespace elbowroom
