#include "document/keys/channel.hpp"

#include <mutex>
#include <unordered_map>

namespace elbowroom {
namespace {

/// Every bone name that has had a channel. It only grows, so a channel keeps its meaning.
struct BoneChannels {
  std::mutex mutex;
  std::vector<std::string> names;
  std::unordered_map<std::string, Channel> channels;
};

BoneChannels& bone_channels() {
  static BoneChannels known;
  return known;
}

}  // namespace

Channel channel_of_bone(const std::string& name) {
  BoneChannels& known = bone_channels();
  const std::scoped_lock lock(known.mutex);
  const auto [found, is_new] = known.channels.try_emplace(
      name, static_cast<Channel>(body_channel_count + count_of(known.names)));
  if (is_new) known.names.push_back(name);
  return found->second;
}

std::string name_of(Channel channel) {
  if (channel == Channel::LookAt) return "LookAt";
  if (!is_bone(channel)) return name_of(joint_of(channel)) + (is_joint(channel) ? "" : "IK");
  BoneChannels& known = bone_channels();
  const std::scoped_lock lock(known.mutex);
  return known.names[static_cast<int>(channel) - body_channel_count];
}

}  // namespace elbowroom
