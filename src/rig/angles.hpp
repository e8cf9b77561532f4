#pragma once

#include <array>

#include "rig/joint.hpp"

namespace elbowroom {

/// R = Rx · Ry · Rz.
quat from_euler(vec3 angles_deg);

/// Both triples that give `rotation`; the first has |y| ≤ 90°. At y = ±90° only x ± z is defined,
/// and z is taken to be `z_at_pole_deg`.
std::array<vec3, 2> euler_triples(quat rotation, float z_at_pole_deg = 0);

/// `angle_deg` plus the whole turns that bring it nearest to `target_deg`.
float unwrapped(float angle_deg, float target_deg);

/// Splits a rotation as swing · twist, with the twist about +Y, and gives `(sx, twist, sz)`: the
/// swing as a rotation vector and the twist's angle, in degrees.
vec3 to_swing_twist(quat rotation);
quat from_swing_twist(vec3 angles_deg);

/// Whether the joint's three numbers are `(sx, twist, sz)`. Euler angles fail at y = ±90°, which
/// wrists pass in ordinary clips.
constexpr bool uses_swing_twist(Joint joint) { return on(Side::Left, joint) == Joint::LeftHand; }

inline quat from_angles(Joint joint, vec3 angles_deg) {
  return uses_swing_twist(joint) ? from_swing_twist(angles_deg) : from_euler(angles_deg);
}

/// The angles that give the other side the mirror image.
constexpr vec3 mirrored(vec3 angles_deg) { return {angles_deg.x, -angles_deg.y, -angles_deg.z}; }

}  // namespace elbowroom
