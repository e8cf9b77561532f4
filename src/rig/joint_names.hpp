#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rig/joint.hpp"
#include "rig/skeleton.hpp"

namespace elbowroom {

/// The bone of each humanoid joint, or `no_bone`.
using BoneMap = JointMap<int>;

/// A bone's name without `mixamorig4:`, `mixamorig_`, a character's own `boss:`, or `_bind`.
std::string_view plain_name(std::string_view bone_name);

/// Finds Mixamo's joints by name. A bone counts only if it hangs from the joint before it.
BoneMap map_bones(const Skeleton& skeleton);

/// The joints that a humanoid can't do without and `bones` lacks.
std::vector<std::string> missing_joints(const BoneMap& bones);

/// The nearest joint above `joint` that the rig has.
std::optional<Joint> mapped_parent(const BoneMap& bones, Joint joint);

}  // namespace elbowroom
