#pragma once

#include "document/document.hpp"

namespace elbowroom {

/// With `linked`, the other side gets the mirror image. The caller has checked the ranges.
Command set_limits(Joint joint, const JointLimits& limits, bool linked);
Command reset_all_limits();
Command clamp_clips(bool clamp);

/// For this character only; none goes back to the axis found from the child joint.
Command set_twist_axis(Joint joint, std::optional<vec3> axis);

Command set_collision(const CollisionSettings& collision);
Command switch_collision(bool enabled);

Command set_collider_preset(ColliderPreset preset);
Command set_radius(const std::string& collider, float radius_m, bool linked);
Command reset_radii();

}  // namespace elbowroom
