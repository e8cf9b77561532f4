#include "rig/body_pose.hpp"

namespace elbowroom {
namespace {

mat4 above_hips(const Character& character, const Pose& pose) {
  const std::vector<int>& parents = character.skeleton.parents;
  mat4 matrix(1);
  for (int bone = parents[character.humanoid.bones[Joint::Hips]]; bone != no_bone;
       bone = parents[bone]) {
    matrix = to_matrix(pose[bone]) * matrix;
  }
  return matrix;
}

}  // namespace

vec3 hips_offset(const Character& character, const Pose& pose) {
  const Humanoid& body = character.humanoid;
  const vec3 hips =
      transform_point(above_hips(character, pose), pose[body.bones[Joint::Hips]].translation);
  return (hips - body.reference_position(Joint::Hips)) / body.scale;
}

void set_hips_offset(const Character& character, vec3 offset, Pose& pose) {
  const Humanoid& body = character.humanoid;
  pose[body.bones[Joint::Hips]].translation =
      transform_point(inverse(above_hips(character, pose)),
                      body.reference_position(Joint::Hips) + offset * body.scale);
}

BodyPose capture(const PoseSpace& space, const Pose& pose) {
  BodyPose captured{.hips_offset = hips_offset(space.character(), pose)};
  for (const Joint joint : all_joints) {
    if (space.humanoid().can_turn(joint)) {
      captured.rotations[joint] = space.rotation(pose, joint);
    }
  }
  return captured;
}

void apply(const BodyPose& body_pose, const PoseSpace& space, Pose& pose) {
  for (const Joint joint : all_joints) {
    const std::optional<quat>& rotation = body_pose.rotations[joint];
    if (rotation && space.humanoid().has(joint)) space.set_rotation(pose, joint, *rotation);
  }
  if (body_pose.hips_offset) set_hips_offset(space.character(), *body_pose.hips_offset, pose);
}

BodyPose only(BodyPose body_pose, const std::function<bool(Joint)>& keeps) {
  for (const Joint joint : all_joints) {
    if (!keeps(joint)) body_pose.rotations[joint].reset();
  }
  if (!keeps(Joint::Hips)) body_pose.hips_offset.reset();
  return body_pose;
}

BodyPose flipped(const BodyPose& body_pose) {
  const auto flip = [](auto value) { return flipped(value); };
  BodyPose image{.hips_offset = body_pose.hips_offset.transform(flip)};
  for (const Joint joint : all_joints) {
    image.rotations[mirrored(joint)] = body_pose.rotations[joint].transform(flip);
  }
  return image;
}

}  // namespace elbowroom
