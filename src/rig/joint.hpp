#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/vector.hpp"

namespace elbowroom {

/// The joints of the one humanoid that every rig is mapped to. Parents come before children.
// clang-format off
enum class Joint : uint8_t {
  Hips, Spine, Spine1, Spine2, Neck, Head, HeadTopEnd,
  LeftShoulder, LeftArm, LeftForeArm, LeftHand, LeftHandThumb1, LeftHandThumb2, LeftHandThumb3,
  LeftHandThumb4, LeftHandIndex1, LeftHandIndex2, LeftHandIndex3, LeftHandIndex4, LeftHandMiddle1,
  LeftHandMiddle2, LeftHandMiddle3, LeftHandMiddle4, LeftHandRing1, LeftHandRing2, LeftHandRing3,
  LeftHandRing4, LeftHandPinky1, LeftHandPinky2, LeftHandPinky3, LeftHandPinky4, LeftUpLeg,
  LeftLeg, LeftFoot, LeftToeBase, LeftToeEnd,
  RightShoulder, RightArm, RightForeArm, RightHand, RightHandThumb1, RightHandThumb2,
  RightHandThumb3, RightHandThumb4, RightHandIndex1, RightHandIndex2, RightHandIndex3,
  RightHandIndex4, RightHandMiddle1, RightHandMiddle2, RightHandMiddle3, RightHandMiddle4,
  RightHandRing1, RightHandRing2, RightHandRing3, RightHandRing4, RightHandPinky1,
  RightHandPinky2, RightHandPinky3, RightHandPinky4, RightUpLeg, RightLeg, RightFoot,
  RightToeBase, RightToeEnd,
};
// clang-format on
inline constexpr int joint_count = static_cast<int>(Joint::RightToeEnd) + 1;

inline constexpr auto all_joints = [] {
  std::array<Joint, joint_count> joints{};
  for (int i = 0; i < joint_count; ++i) joints[i] = static_cast<Joint>(i);
  return joints;
}();

enum class Side : uint8_t { Left, Right };
inline constexpr std::array both_sides{Side::Left, Side::Right};

/// An array indexed by an enumeration.
template <class Key, class T, int Size>
struct EnumMap {
  std::array<T, Size> values{};

  static constexpr EnumMap filled(const T& value) {
    EnumMap map;
    map.values.fill(value);
    return map;
  }
  constexpr T& operator[](Key key) { return values[static_cast<size_t>(key)]; }
  constexpr const T& operator[](Key key) const { return values[static_cast<size_t>(key)]; }
  bool operator==(const EnumMap&) const = default;
};
template <class T>
using JointMap = EnumMap<Joint, T, joint_count>;
template <class T>
using SideMap = EnumMap<Side, T, 2>;

constexpr Side other(Side side) { return side == Side::Left ? Side::Right : Side::Left; }

/// None for the spine and head.
constexpr std::optional<Side> side_of(Joint joint) {
  if (joint < Joint::LeftShoulder) return std::nullopt;
  return joint < Joint::RightShoulder ? Side::Left : Side::Right;
}

/// The same joint on the given side: `on(Side::Right, Joint::LeftArm)` is `Joint::RightArm`.
constexpr Joint on(Side side, Joint joint) {
  constexpr int per_side =
      static_cast<int>(Joint::RightShoulder) - static_cast<int>(Joint::LeftShoulder);
  if (side_of(joint) != other(side)) return joint;
  return static_cast<Joint>(static_cast<int>(joint) + (side == Side::Left ? -per_side : per_side));
}

constexpr Joint mirrored(Joint joint) {
  return on(side_of(joint) == Side::Left ? Side::Right : Side::Left, joint);
}

/// Of the left hand, from the thumb.
inline constexpr std::array finger_bases{Joint::LeftHandThumb1, Joint::LeftHandIndex1,
                                         Joint::LeftHandMiddle1, Joint::LeftHandRing1,
                                         Joint::LeftHandPinky1};

/// The side of a joint from the upper arm down to the finger tips; none for any other.
constexpr std::optional<Side> arm_of(Joint joint) {
  const Joint left = on(Side::Left, joint);
  return left >= Joint::LeftArm && left < Joint::LeftUpLeg ? side_of(joint) : std::nullopt;
}

constexpr bool is_finger(Joint joint) {
  return arm_of(joint) && on(Side::Left, joint) > Joint::LeftHand;
}

constexpr std::string_view name_of(Side side) { return side == Side::Left ? "Left" : "Right"; }

/// Mixamo's name, without a prefix.
const std::string& name_of(Joint joint);
std::optional<Joint> joint_named(std::string_view name);
const std::vector<std::string>& all_joint_names();

std::optional<Joint> parent_of(Joint joint);

/// The joint at the far end of this one's bone; none for a tip, which only marks where a bone ends.
std::optional<Joint> next_after(Joint joint);
inline bool is_tip(Joint joint) { return !next_after(joint); }

/// The frame of the joint's angles on Mixamo's own skeleton in its T-pose: +Y along the bone.
quat standard_frame(Joint joint);

}  // namespace elbowroom
