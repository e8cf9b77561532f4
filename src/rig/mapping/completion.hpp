#pragma once

#include "rig/bone_map.hpp"
#include "rig/mapping/bone_tree.hpp"

namespace elbowroom {

/// Finds more joints from where bones lie between and beyond those that are known: the spine, neck,
/// clavicles, hands, feet, fingers, toes and tips.
void fill_gaps(const BoneTree& tree, BoneMap& bones);

}  // namespace elbowroom
