#pragma once

#include "rig/body_pose.hpp"

namespace elbowroom {

inline constexpr int finger_count = 5;
inline constexpr std::array<const char*, finger_count> finger_names{"Thumb", "Index", "Middle",
                                                                    "Ring", "Pinky"};

/// A hand in a few numbers.
struct HandShape {
  /// From the thumb to the pinky: 0 is straight and 1 as in a fist. Below 0, the thumb stands out.
  std::array<float, finger_count> curls{};
  /// 0 is as in the T-pose, and 1 fanned out.
  float spread = 0;
};

inline constexpr HandShape flat_hand{{0.1f, 0, 0, 0, 0}, -0.1f};
inline constexpr HandShape fist{{1, 1, 1, 1, 1}};
inline constexpr HandShape pointing_hand{{1, 0, 1, 1, 1}};
inline constexpr HandShape l_hand{{-1, 0, 1, 1, 1}};

/// 0 for a thumb's joints, and so on.
constexpr int finger_of(Joint joint) {
  return (static_cast<int>(on(Side::Left, joint)) - static_cast<int>(Joint::LeftHandThumb1)) / 4;
}

/// Segment 0 is at the palm, and 3 is the tip.
constexpr Joint finger_joint(Side side, int finger, int segment) {
  return on(side,
            static_cast<Joint>(static_cast<int>(Joint::LeftHandThumb1) + 4 * finger + segment));
}

BodyPose fingers_in(const HandShape& shape, Side side);

/// The shape nearest to the fingers of a pose.
HandShape shape_of_fingers(const BodyPose& pose, Side side);

}  // namespace elbowroom
