#pragma once

#include <algorithm>
#include <ranges>
#include <string>
#include <vector>

#include "rig/body_parts.hpp"

namespace elbowroom {

/// Something that can be keyed: each joint, in the order of `Joint`, then the IK targets, and
/// then, by name, the bones of characters that are no humanoids.
enum class Channel : int {  // NOLINT(performance-enum-size): bones come after those named here
  Hips = 0,
  LeftArmIk = joint_count,
  RightArmIk = joint_count + 1,
  LeftLegIk = joint_count + 2,
  RightLegIk = joint_count + 3,
  LookAt = joint_count + 4,
};
inline constexpr int body_channel_count = static_cast<int>(Channel::LookAt) + 1;

constexpr auto first_channels(int count) {
  return std::views::iota(0, count) |
         std::views::transform([](int index) { return static_cast<Channel>(index); });
}
/// Those of the humanoid.
inline constexpr auto body_channels = first_channels(body_channel_count);

/// A value for every channel, which is `T{}` until it is set. Setting a bone's may move the others.
template <class T>
class ChannelMap {
 public:
  [[nodiscard]] const T& operator[](Channel channel) const {
    static const T unset{};
    const auto index = static_cast<size_t>(channel);
    return index < values_.size() ? values_[index] : unset;
  }
  T& operator[](Channel channel) {
    const auto index = static_cast<size_t>(channel);
    if (index >= values_.size()) values_.resize(std::max<size_t>(index + 1, body_channel_count));
    return values_[index];
  }
  /// All that may have been set.
  [[nodiscard]] auto channels() const { return first_channels(count_of(values_)); }
  [[nodiscard]] const std::vector<T>& values() const { return values_; }

  bool operator==(const ChannelMap& other) const {
    return std::ranges::all_of(first_channels(std::max(count_of(values_), count_of(other.values_))),
                               [&](Channel channel) { return (*this)[channel] == other[channel]; });
  }

 private:
  std::vector<T> values_;
};

/// The same for a name in every scene, but not from one run of the program to the next.
Channel channel_of_bone(const std::string& name);
constexpr Channel channel_of(Joint joint) { return static_cast<Channel>(joint); }
constexpr Channel channel_of(Limb limb) {
  return static_cast<Channel>(joint_count + static_cast<int>(limb));
}

constexpr bool is_joint(Channel channel) { return channel < Channel::LeftArmIk; }
constexpr bool is_bone(Channel channel) { return channel > Channel::LookAt; }

/// The joint itself, or the hand, foot or head that a target leads. A bone has none.
constexpr Joint joint_of(Channel channel) {
  if (is_joint(channel)) return static_cast<Joint>(channel);
  if (channel == Channel::LookAt) return Joint::Head;
  return joints_of(all_limbs[static_cast<int>(channel) - joint_count]).end;
}

constexpr Channel mirrored(Channel channel) {
  if (channel >= Channel::LookAt) return channel;
  const Joint other_side = mirrored(joint_of(channel));
  return is_joint(channel) ? channel_of(other_side) : channel_of(*limb_of(other_side));
}

/// Projects store keys under these names: "LeftForeArm", "LeftHandIK", "LookAt", or a bone's.
std::string name_of(Channel channel);

}  // namespace elbowroom
