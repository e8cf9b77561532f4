#include "document/keys/puppet.hpp"

#include "geometry/rotation.hpp"
#include "rig/angles.hpp"
#include "rig/body_pose.hpp"
#include "solve/ik/chain_ik.hpp"

namespace elbowroom {

std::span<const Joint> joints_led_by(Channel channel) {
  const auto last = static_cast<size_t>(joint_of(channel));
  const size_t count = channel == Channel::LookAt ? 2 : 3;
  return std::span(all_joints).subspan(last + 1 - count, count);
}

void Puppet::pose(const KeyLayer& keys, double frame, Pose& pose, ModelPose& scratch) const {
  pose = base_;
  turn_joints(keys, frame, pose);
  // No target moves a joint that another depends on, so one model pose serves them all.
  bool placed = false;
  for (const Channel channel : target_channels) {
    const Sample sample = keys[channel].at(frame);
    if (sample.leading().drive == Drive::Fk) continue;
    if (!std::exchange(placed, true)) to_model(space_.character().skeleton, pose, scratch);
    solve(channel, sample, scratch, pose);
  }
}

quat Puppet::limited(Joint joint, quat rotation) const {
  const JointLimits& limits = scene_.settings.limits[joint];
  return limit_rotation(
      joint, trusts_base() ? widened_to(joint, limits, space_.rotation(base_, joint)) : limits,
      rotation);
}

void Puppet::turn_joints(const KeyLayer& keys, double frame, Pose& pose) const {
  for (const Joint joint : all_joints) {
    if (!space_.humanoid().has(joint)) continue;
    const Value value = keys[channel_of(joint)].at(frame).from;
    if (joint == Joint::Hips && value.position != vec3(0)) {
      const Character& character = space_.character();
      set_hips_offset(character, hips_offset(character, base_) + value.position, pose);
    }
    const bool is_turned = value.rotation != no_rotation;
    if (!is_turned && trusts_base()) continue;
    const quat from_base = space_.rotation(base_, joint);
    const quat rotation = limited(joint, is_turned ? from_base * value.rotation : from_base);
    if (rotation != from_base) space_.set_rotation(pose, joint, rotation);
  }
}

void Puppet::solve(Channel channel, const Sample& sample, const ModelPose& model,
                   Pose& pose) const {
  using Rotations = std::array<quat, 3>;
  const std::span<const Joint> joints = joints_led_by(channel);
  const auto for_each_joint = [&](auto visit) {
    for (size_t i = 0; i < joints.size(); ++i) {
      const int bone = space_.humanoid().bones[joints[i]];
      if (bone != no_bone) visit(i, pose[bone].rotation);
    }
  };
  const auto follow = [&](const Value& value) {
    if (value.drive == Drive::Fk) return;
    if (channel == Channel::LookAt) {
      look_at(space_, scene_.settings.limits, target_of(channel, value), model, pose);
    } else {
      reach(*limb_of(joint_of(channel)), value, model, pose);
    }
  };
  Rotations other{};
  for_each_joint([&](size_t i, quat rotation) { other[i] = rotation; });
  follow(sample.from);
  if (sample.share == 0) return;
  for_each_joint([&](size_t i, quat& rotation) { std::swap(other[i], rotation); });
  follow(sample.to);
  for_each_joint([&](size_t i, quat& rotation) {
    rotation = blend(other[i], rotation, sample.share);
    space_.set_rotation(pose, joints[i], limited(joints[i], space_.rotation(pose, joints[i])));
  });
}

LimbGoal Puppet::base_goal(Limb limb, const LimbIk& ik) const {
  const LimbJoints joints = joints_of(limb);
  return ik.goal_of({space_.rotation(base_, joints.upper), space_.rotation(base_, joints.lower)});
}

void Puppet::reach(Limb limb, const Value& value, const ModelPose& model, Pose& pose) const {
  const Humanoid& body = space_.humanoid();
  const LimbJoints joints = joints_of(limb);
  const LimbIk ik(space_, scene_.settings.limits, limb, pose, model);
  LimbGoal goal = base_goal(limb, ik);
  goal.swivel_deg += value.swivel_deg;
  goal.softness = value.softness;
  goal.end = value.drive == Drive::Pinned ? ik.base().to_local(target_of(channel_of(limb), value))
                                          : goal.end + value.position * body.scale;
  const LimbIk::Rotations solved = ik.reach(goal);
  space_.set_rotation(pose, joints.upper, solved.upper);
  space_.set_rotation(pose, joints.lower, solved.lower);
  if (value.drive != Drive::Pinned) return;
  const quat end_base = ik.lower_frame(solved) * conjugate(ik.lower_frame(ik.rotations())) *
                        space_.base_frame(model, joints.end);
  const quat end_frame = value.rotation * space_.frame(body.reference_model, joints.end);
  space_.set_rotation(pose, joints.end, limited(joints.end, conjugate(end_base) * end_frame));
}

vec3 Puppet::target_of(Channel channel, const Value& value) const {
  const Humanoid& body = space_.humanoid();
  return body.reference_position(joint_of(channel)) + value.position * body.scale;
}

Value Puppet::value_of(Channel channel, Drive drive, const Pose& pose,
                       const ModelPose& model) const {
  const Character& character = space_.character();
  const Humanoid& body = character.humanoid;
  const Joint joint = joint_of(channel);
  const auto from_t_pose = [&](vec3 point) {
    return (point - body.reference_position(joint)) / body.scale;
  };
  Value value;
  if (is_joint(channel)) {
    value.rotation =
        normalize(conjugate(space_.rotation(base_, joint)) * space_.rotation(pose, joint));
    if (joint == Joint::Hips) {
      value.position = hips_offset(character, pose) - hips_offset(character, base_);
    }
    return value;
  }
  value.drive = drive;
  if (drive == Drive::Fk) return value;
  if (channel == Channel::LookAt) {
    constexpr float distance_m = 0.6f;
    value.position = from_t_pose(gaze_of(body, model).at(distance_m * body.scale));
    return value;
  }
  const LimbIk ik(space_, scene_.settings.limits, *limb_of(joint), pose, model);
  const LimbGoal from_base = base_goal(*limb_of(joint), ik);
  // A pin must hold the end exactly where it is, so it has only the softness that allows that.
  if (drive == Drive::Pinned) value.softness = ik.softness_to_spare();
  const LimbGoal goal = ik.goal_of(ik.rotations(), value.softness);
  value.swivel_deg = unwrapped(goal.swivel_deg - from_base.swivel_deg, 0);
  value.position = (goal.end - from_base.end) / body.scale;
  if (drive == Drive::Pinned) {
    value.position = from_t_pose(ik.base().to_model(goal.end));
    value.rotation = normalize(space_.frame(model, joint) *
                               conjugate(space_.frame(body.reference_model, joint)));
  }
  return value;
}

}  // namespace elbowroom
