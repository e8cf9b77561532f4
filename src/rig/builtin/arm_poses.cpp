#include "rig/builtin/arm_poses.hpp"

#include "rig/angles.hpp"

namespace elbowroom {

ArmPose blend(const ArmPose& from, const ArmPose& to, float share) {
  return {mix(from.upper_arm, to.upper_arm, share), glm::mix(from.elbow, to.elbow, share),
          mix(from.wrist, to.wrist, share), glm::mix(from.finger_curl, to.finger_curl, share)};
}

void set_arm(const ArmPose& arm, Side side, BodyPose& pose) {
  using enum Joint;
  const auto sided = [&](vec3 angles) { return side == Side::Left ? angles : mirrored(angles); };
  const auto turn = [&](Joint joint, vec3 angles) {
    pose.rotations[on(side, joint)] = from_angles(joint, sided(angles));
  };
  pose.rotations[on(side, LeftArm)] = from_swing_twist(sided(arm.upper_arm));
  turn(LeftForeArm, z_axis * arm.elbow);
  turn(LeftHand, arm.wrist);
  for (const Joint joint : all_joints) {
    const bool curls = joint >= LeftHandIndex1 && joint <= LeftHandPinky4 && !is_tip(joint);
    if (curls) turn(joint, x_axis * arm.finger_curl);
  }
  // The thumb rests pointing out of the palm; a flat hand has it alongside.
  turn(LeftHandThumb1, vec3(-24, 0, -4) + x_axis * arm.finger_curl);
}

}  // namespace elbowroom
