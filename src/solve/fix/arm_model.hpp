#pragma once

#include <array>

#include "solve/arm_chain.hpp"
#include "solve/skin/skin_model.hpp"

namespace elbowroom::fixing {

/// The unknowns of one arm at one frame, in radians: the clavicle's swing (2), a rotation vector
/// for the upper arm (3), the elbow's bend (1), and a rotation vector for the wrist (3). Rotation
/// vectors are in the parent's frame, so a steady one keeps pushing the same way as the arm twists.
inline constexpr int arm_unknowns = 9;
using ArmTurn = std::array<float, arm_unknowns>;
using Turn = SideMap<ArmTurn>;

/// The unknowns up to this index move each link.
inline constexpr std::array<int, link_count> unknowns_through{2, 5, 6, 9};

Turn mix(const Turn& from, const Turn& to, float share);

/// An arm of the original clip at one time. Lengths are in centimetres on a person of 1.75 m.
struct ArmRest {
  /// Each link's base frame, in the frame of the link before; the clavicle's in model space.
  std::array<Rigid, link_count> bases;
  std::array<quat, link_count> rotations;
  std::array<JointLimits, link_count> limits;  ///< Widened to the clip.
  std::array<Joint, link_count> joints;
  vec3 hand_middle{0};  ///< In the hand's frame.
  bool has_clavicle = false;
};

ArmRest read_arm(const PoseSpace& space, const LimitTable& limits, const SkinModel& skin, Side side,
                 const Pose& pose, const ModelPose& model);

/// The points whose motion stands for the arm's: the elbow, the wrist and the middle of the hand.
inline constexpr int marker_count = 3;
inline constexpr std::array marker_links{Link::Upper, Link::Fore, Link::Hand};

/// An arm with a turn applied, and how it moves with each unknown.
class TurnedArm {
 public:
  TurnedArm() = default;
  TurnedArm(const ArmRest& rest, const ArmTurn& turn);

  [[nodiscard]] const Rigid& frame(Link link) const { return frames_[static_cast<size_t>(link)]; }
  [[nodiscard]] quat rotation(int link) const { return rotations_[link]; }
  [[nodiscard]] vec3 marker(int index) const { return markers_[index]; }

  /// The axis in model space that an unknown turns about, as long as the turn per radian.
  [[nodiscard]] vec3 axis(int unknown) const { return axes_[unknown]; }
  /// The velocity of a point that an unknown moves, per radian.
  [[nodiscard]] vec3 velocity(int unknown, vec3 point) const {
    return cross(axes_[unknown], point - pivots_[unknown]);
  }

 private:
  std::array<Rigid, link_count> frames_;
  std::array<quat, link_count> rotations_{};
  std::array<vec3, arm_unknowns> axes_{};
  std::array<vec3, arm_unknowns> pivots_{};
  std::array<vec3, marker_count> markers_{};
};

/// Writes the turned arm into the pose, inside its limits. A turn of zero changes no bit of it.
void write_arm(const PoseSpace& space, const ArmRest& rest, const ArmTurn& turn, Pose& pose);

}  // namespace elbowroom::fixing
