#pragma once

#include "document/document.hpp"
#include "document/pose_edit.hpp"

// Plain posing, for a character that is no humanoid.
namespace elbowroom {

/// Gives the bone this rotation and translation in its parent's frame.
Command set_bone(std::string label, int bone, const Transform& local, const Keying& keying);
/// Back to the clip, or to the rest pose.
Command reset_bone(const Actor& actor, int bone, const Keying& keying);
/// Keys one bone as it is on screen, or with none given, all of them.
Command key_bones(std::optional<int> bone, int frame);

/// A bone's turn from its rest pose about its own axes, as Rx · Ry · Rz, and the reverse.
vec3 bone_angles(const Skeleton& skeleton, int bone, quat rotation_local,
                 std::optional<vec3> shown_before = std::nullopt);
quat bone_rotation(const Skeleton& skeleton, int bone, vec3 angles_deg);

}  // namespace elbowroom
