#pragma once

#include "rig/clip.hpp"
#include "rig/humanoid.hpp"

namespace elbowroom {

/// Bends the rest pose into `body.reference`. The bones and their long axes must be known.
void find_t_pose(const Skeleton& skeleton, Humanoid& body);

/// Rolls the T-pose's arms so that the elbows bend forwards, if the takes show them to be hinges
/// that bend another way. A skeleton with no skin has nothing else to show how its arms are turned.
void align_elbows(const Skeleton& skeleton, std::span<const Clip> takes, Humanoid& body);

/// The frame with +X from the right hip to the left, and +Y from the hips towards `top`.
quat trunk_frame(const BoneMap& bones, const ModelPose& model, Joint top);

/// Whether an upright body's legs and hips are far from standing still and facing +Z.
bool is_in_mid_motion(const BoneMap& bones, const ModelPose& model);

}  // namespace elbowroom
