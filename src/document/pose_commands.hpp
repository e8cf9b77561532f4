#pragma once

#include "document/document.hpp"

namespace elbowroom {

/// Gives the joint these angles at `time_s`, through the limits' entry point.
Command set_angles(Joint joint, vec3 angles_deg, double time_s,
                   std::optional<vec3> shown_before = std::nullopt);

/// Makes what the live pass shows at `time_s` the pose, as at the end of an edit of `edited`. Over
/// a moving clip that is kept to the edited arm: an offset acts on every frame, and a contact that
/// the clip itself makes belongs to this one.
Command keep_collision_result(Joint edited, double time_s);

Command reset_joint(Joint joint);
Command reset_pose();

}  // namespace elbowroom
