#pragma once

#include <functional>

#include "rig/pose_space.hpp"

namespace elbowroom {

/// A pose, or part of one, that fits any character.
struct BodyPose {
  /// From the T-pose, as `PoseSpace` gives them. A joint with none is left as it is.
  JointMap<std::optional<quat>> rotations;
  /// From where the T-pose has the hips, in metres on a person of 1.75 m.
  std::optional<vec3> hips_offset;

  bool operator==(const BodyPose&) const = default;
};

/// Every joint that the character has, but for the tips.
BodyPose capture(const PoseSpace& space, const Pose& pose);

/// Sets the joints that both have, whatever their limits.
void apply(const BodyPose& body_pose, const PoseSpace& space, Pose& pose);

/// Only the joints that `keeps`. The hips' offset goes with the hips.
BodyPose only(BodyPose body_pose, const std::function<bool(Joint)>& keeps);

/// The mirror image, with left and right changed over.
BodyPose flipped(const BodyPose& body_pose);

/// A joint's rotation, or a place, as the other side has it in the mirror image.
inline quat flipped(quat rotation) { return {rotation.w, rotation.x, -rotation.y, -rotation.z}; }
inline vec3 flipped(vec3 position) { return {-position.x, position.y, position.z}; }

vec3 hips_offset(const Character& character, const Pose& pose);
void set_hips_offset(const Character& character, vec3 offset, Pose& pose);

}  // namespace elbowroom
