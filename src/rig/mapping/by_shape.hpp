#pragma once

#include "rig/bone_map.hpp"
#include "rig/mapping/bone_tree.hpp"

namespace elbowroom {

/// Finds the hips, head, arms and legs as two pairs of like branches on one trunk, in any unit and
/// whichever way is up. The joints between them are left to `fill_gaps`.
BoneMap map_by_shape(const BoneTree& tree);

}  // namespace elbowroom
