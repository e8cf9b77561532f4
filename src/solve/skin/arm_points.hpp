#pragma once

#include "solve/skin/welded_skin.hpp"

namespace elbowroom {

/// `resting_trunk` is the trunk in the pose that the mesh was made in.
ArmPoints make_arm_points(const WeldedSkin& skin, const Character& character, const Surface& arm,
                          const TriangleTree& resting_trunk, Side side, float cm_per_m);

}  // namespace elbowroom
