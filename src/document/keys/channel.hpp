#pragma once

#include <string>

#include "rig/body_parts.hpp"

namespace elbowroom {

/// Something that can be keyed: each joint, in the order of `Joint`, and then the IK targets.
enum class Channel : uint8_t {
  Hips = 0,
  LeftArmIk = joint_count,
  RightArmIk = joint_count + 1,
  LeftLegIk = joint_count + 2,
  RightLegIk = joint_count + 3,
  LookAt = joint_count + 4,
};
inline constexpr int channel_count = static_cast<int>(Channel::LookAt) + 1;
inline constexpr auto all_channels = [] {
  std::array<Channel, channel_count> channels{};
  for (int i = 0; i < channel_count; ++i) channels[i] = static_cast<Channel>(i);
  return channels;
}();

template <class T>
using ChannelMap = EnumMap<Channel, T, channel_count>;

constexpr Channel channel_of(Joint joint) { return static_cast<Channel>(joint); }
constexpr Channel channel_of(Limb limb) {
  return static_cast<Channel>(joint_count + static_cast<int>(limb));
}

constexpr bool is_joint(Channel channel) { return channel < Channel::LeftArmIk; }

/// The joint itself, or the hand, foot or head that a target leads.
constexpr Joint joint_of(Channel channel) {
  if (is_joint(channel)) return static_cast<Joint>(channel);
  if (channel == Channel::LookAt) return Joint::Head;
  return joints_of(all_limbs[static_cast<int>(channel) - joint_count]).end;
}

constexpr Channel mirrored(Channel channel) {
  if (channel == Channel::LookAt) return channel;
  const Joint other_side = mirrored(joint_of(channel));
  return is_joint(channel) ? channel_of(other_side) : channel_of(*limb_of(other_side));
}

/// Projects store keys under these names: "LeftForeArm", "LeftHandIK", "LookAt".
inline std::string name_of(Channel channel) {
  if (channel == Channel::LookAt) return "LookAt";
  return name_of(joint_of(channel)) + (is_joint(channel) ? "" : "IK");
}

}  // namespace elbowroom
