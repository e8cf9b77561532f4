#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "solve/fix/options.hpp"
#include "solve/skin/regions.hpp"

namespace elbowroom {

/// A run of frames in which one part stays on another (a touch) or on the floor (a plant).
struct ContactSpan {
  FrameRange frames;
  /// A hand. For a plant it may also be a foot, a knee (`LeftLeg`, `RightLeg`) or the seat
  /// (`Hips`).
  Joint a = Joint::LeftHand;
  std::optional<Joint> b;  ///< What the hand touches; none for the floor.
  /// Where the user has put it; with none, it is where the performer's was. For a touch, a point of
  /// the box round `b`'s zone in the T-pose, from -1 to 1 on each axis. For a plant, where on the
  /// floor it begins, in centimetres on a person of 1.75 m.
  std::optional<vec3> place;

  bool operator==(const ContactSpan&) const = default;
};
using ContactSpans = std::vector<ContactSpan>;

inline constexpr std::array plantable_joints{Joint::LeftFoot,  Joint::RightFoot, Joint::LeftHand,
                                             Joint::RightHand, Joint::LeftLeg,   Joint::RightLeg,
                                             Joint::Hips};

/// The joint that stands for the piece of skin on which a touch is placed: the whole trunk, the
/// head, or one segment of a limb.
constexpr Joint zone_of(Joint joint) {
  const Region region = region_of(joint);
  if (!as_limb(region)) return region == Region::Head ? Joint::Head : Joint::Hips;
  return std::min(joint, joints_of(*as_limb(region)).end);
}

/// Whether `a` and `b` are a pair that can be kept.
constexpr bool is_possible(const ContactSpan& contact) {
  if (!contact.b) return std::ranges::contains(plantable_joints, contact.a);
  return on(Side::Left, contact.a) == Joint::LeftHand &&
         region_of(*contact.b) != region_of(contact.a);
}

/// Whether the two lists have the same contacts on a frame, wherever those begin and end.
bool have_same_on(int frame, const ContactSpans& first, const ContactSpans& second);

/// How well a motion keeps a contact.
struct ContactCheck {
  ContactSpan contact;
  float worst_cm = 0;  ///< The furthest that it floats, slides or misses its place.
  int worst_frame = 0;
  bool is_kept = true;
  /// For each of its frames, where it belongs, in model space.
  std::vector<vec3> points;
};

}  // namespace elbowroom
