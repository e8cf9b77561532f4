#pragma once

#include "rig/joint.hpp"

namespace elbowroom {

/// The parts of an arm that a fix turns separately.
enum class Link : uint8_t { Clavicle, Upper, Fore, Hand };
inline constexpr int link_count = 4;

constexpr Joint joint_of(Side side, Link link) {
  return on(side,
            static_cast<Joint>(static_cast<int>(Joint::LeftShoulder) + static_cast<int>(link)));
}

/// For a joint from the clavicle to the fingers, which count as the hand.
constexpr Link link_of(Joint joint) {
  if (is_finger(joint)) return Link::Hand;
  return static_cast<Link>(static_cast<int>(on(Side::Left, joint)) -
                           static_cast<int>(Joint::LeftShoulder));
}

}  // namespace elbowroom
