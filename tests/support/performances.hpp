#pragma once

#include "solve/contacts/performance.hpp"
#include "support/skin.hpp"

namespace elbowroom::test {

/// A skeleton with no skin, whose shins are longer than any generated character's.
const Character& performer();

/// From the T-pose, the performer with the knuckles of one hand brought to `target`, in metres.
Pose reaching(Pose pose, Side side, vec3 target);
/// The performer's pose, moved so that a joint is at `position`.
Pose with_joint_at(Pose pose, Joint joint, vec3 position);

/// Squats with both feet flat on their spots, and stands again.
Clip squat();

/// That on the built-in character, with a solid floor and no live collision.
Scene squatting();

/// A clip of the performer, copied to a character and fixed.
struct Carried {
  Carried(Skinned& character, const Clip& clip, const FixOptions& options = {});

  /// How the fix did with the first contact of these two; the test fails if there is none.
  [[nodiscard]] const ContactCheck& contact(Joint a, std::optional<Joint> b) const;

  Performance performance;
  ContactSpans contacts;
  Clip plain;
  FixResult fixed;
};

/// The vertices of a zone by plain skinning, which shares no search with the check.
std::vector<vec3> skin_of_zone(const Character& character, const Pose& pose, Joint zone);
float lowest_m(const Character& character, const Pose& pose, std::optional<Joint> zone = {});
/// The least distance from a vertex of the hand to a face of the zone.
float gap_m(const Character& character, const Pose& pose, Joint hand, Joint zone);

}  // namespace elbowroom::test
