#include "rig/builtin/poses.hpp"

#include "rig/angles.hpp"
#include "rig/builtin/arm_poses.hpp"
#include "rig/hand_shape.hpp"

namespace elbowroom {
namespace {

using namespace arm_poses;

BodyPose t_pose() {
  BodyPose pose{.hips_offset = vec3(0)};
  for (const Joint joint : all_joints) {
    if (!is_tip(joint)) pose.rotations[joint] = no_rotation;
  }
  return pose;
}

BodyPose standing(const ArmPose& left, const ArmPose& right, vec3 head_deg = vec3(0)) {
  BodyPose pose = t_pose();
  set_arm(left, Side::Left, pose);
  set_arm(right, Side::Right, pose);
  pose.rotations[Joint::Neck] = from_euler(0.4f * head_deg);
  pose.rotations[Joint::Head] = from_euler(0.6f * head_deg);
  return pose;
}

BodyPose both_hands(const HandShape& shape) {
  BodyPose pose = fingers_in(shape, Side::Left);
  const BodyPose right = flipped(pose);
  for (const Joint joint : all_joints) {
    if (side_of(joint) == Side::Right) pose.rotations[joint] = right.rotations[joint];
  }
  return pose;
}

}  // namespace

const std::vector<NamedPose>& builtin_poses() {
  static const std::vector<NamedPose> poses{{"T-pose", t_pose()},
                                            {"Relaxed", standing(relaxed, relaxed)},
                                            {"Hands on hips", standing(on_hip, on_hip, {-5, 0, 0})},
                                            {"Arms crossed", standing(over, under)},
                                            {"Wave", standing(relaxed, raised, {0, 0, 7})},
                                            {"King Tut", standing(tut_out, tut_out)},
                                            {"Egyptian", standing(tut_out, tut_low, {0, 45, 0})},
                                            {"Cobras", standing(cobra, cobra)},
                                            {"Walls", standing(wall, wall)},
                                            {"Flat hands", both_hands(flat_hand)},
                                            {"Fists", both_hands(fist)},
                                            {"Pointing", both_hands(pointing_hand)}};
  return poses;
}

}  // namespace elbowroom
