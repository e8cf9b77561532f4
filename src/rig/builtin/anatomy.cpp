#include "rig/builtin/anatomy.hpp"

namespace elbowroom::builtin {

using enum Joint;

Anatomy::Anatomy(const BodyShape& shape) : shape_(shape) {
  positions_[Hips] = {0, 0.89f, 0};
  positions_[Spine] = {0, 1.0f, 0};
  positions_[Spine1] = {0, 1.11f, 0};
  positions_[Spine2] = {0, 1.23f, 0};
  positions_[Neck] = {0, 1.38f, 0};
  positions_[Head] = {0, 1.45f, 0};
  positions_[HeadTopEnd] = {0, on_head({0, 0.17f, 0}).y, 0};

  const auto extend = [&](Joint from, float bone_length) {
    return positions_[from] + standard_frame(from) * y_axis * bone_length;
  };
  positions_[LeftArm] = {0.225f, 1.305f, 0};
  positions_[LeftShoulder] = positions_[LeftArm] - standard_frame(LeftShoulder) * y_axis * 0.15f;
  positions_[LeftForeArm] = extend(LeftArm, 0.27f * shape.arm_length);
  positions_[LeftHand] = extend(LeftForeArm, 0.25f * shape.arm_length);
  place_left_hand();

  positions_[LeftUpLeg] = {0.12f, 0.82f, 0};
  positions_[LeftLeg] = extend(LeftUpLeg, 0.37f);
  positions_[LeftFoot] = extend(LeftLeg, 0.35f);
  positions_[LeftToeBase] = extend(LeftFoot, 0.135f);
  positions_[LeftToeEnd] = extend(LeftToeBase, 0.09f);

  for (const Joint joint : all_joints) {
    if (side_of(joint) != Side::Right) continue;
    positions_[joint] = positions_[mirrored(joint)] * vec3(-1, 1, 1);
  }
}

void Anatomy::place_left_hand() {
  const auto place_finger = [&](Joint base, vec3 from_wrist, float finger_length) {
    vec3 position = positions_[LeftHand] + from_wrist;
    int joint = static_cast<int>(base);
    for (const float share : {0.0f, 0.38f, 0.3f, 0.32f}) {
      position += standard_frame(base) * y_axis * share * finger_length;
      positions_[all_joints[joint++]] = position;
    }
  };
  place_finger(LeftHandThumb1, {0.028f, -0.004f, 0.034f}, 0.098f);
  place_finger(LeftHandIndex1, {0.102f, 0, 1.5f * finger_spacing}, 0.086f);
  place_finger(LeftHandMiddle1, {0.105f, 0, 0.5f * finger_spacing}, 0.093f);
  place_finger(LeftHandRing1, {0.102f, 0, -0.5f * finger_spacing}, 0.087f);
  place_finger(LeftHandPinky1, {0.097f, 0, -1.5f * finger_spacing}, 0.072f);
  // The hand's long axis is found from the middle knuckle, so that goes straight on from the arm.
  for (const Joint joint : all_joints) {
    if (is_finger(joint)) positions_[joint].z -= 0.5f * finger_spacing;
  }
}

vec3 Anatomy::on_head(vec3 offset) const {
  constexpr vec3 chin{0, 1.4f, 0.02f};
  return chin + (offset + y_axis * 0.15f) * (1.05f * shape_.head);
}

Skeleton Anatomy::skeleton() const {
  Skeleton bones;
  for (const Joint joint : all_joints) {
    Transform rest{.translation = positions_[joint], .rotation = standard_frame(joint)};
    const std::optional<Joint> parent = parent_of(joint);
    if (parent) {
      const quat to_parent = conjugate(standard_frame(*parent));
      rest.translation = to_parent * (rest.translation - positions_[*parent]);
      rest.rotation = normalize(to_parent * rest.rotation);
    }
    bones.add("mixamorig:" + name_of(joint), parent ? static_cast<int>(*parent) : no_bone, rest);
  }
  return bones;
}

}  // namespace elbowroom::builtin
