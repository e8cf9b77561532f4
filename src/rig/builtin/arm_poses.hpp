#pragma once

#include "rig/body_pose.hpp"

// The arms of the demo routine and of the built-in poses.
namespace elbowroom {

/// In degrees, for the left arm. Swing and twist are `(sx, twist, sz)`, as the limits are.
struct ArmPose {
  vec3 upper_arm;  ///< Swings down, twists inwards, swings forwards.
  float elbow;
  vec3 wrist;  ///< Bends to the palm, twists inwards, bends to the thumb.
  float finger_curl = 0;
};

/// Blends angles, not rotations, so that the way between two legal poses is legal too.
ArmPose blend(const ArmPose& from, const ArmPose& to, float share);

/// Sets that side's joints from the upper arm to the fingers.
void set_arm(const ArmPose& arm, Side side, BodyPose& pose);

namespace arm_poses {
// clang-format off
inline constexpr ArmPose relaxed {{ 66,   8,   2},  20, {  4,   0,   0}, 14};
// Close in front of the body: these clear a slim one, and sink into a belly.
inline constexpr ArmPose prayer  {{ 59,  40,  24},  94, {-72,  10,  30}};
inline constexpr ArmPose shelf   {{ 60,  36,  20},  94, {  0,  58,   0}};
inline constexpr ArmPose corner  {{ 71,   8,  12},  90, { 82,   0,   0}};
inline constexpr ArmPose hook    {{ 60,  34,  22},  92, { 35, -70, -55}};
// Out in the open.
inline constexpr ArmPose tut_out {{  0, -88,   8},  82, {  0, -90, -65}};
inline constexpr ArmPose tut_in  {{  0, -88,   8},  98, {  0, -90,  65}};
inline constexpr ArmPose tut_low {{  0,  88,   8},  82, {  0,  90, -65}};
inline constexpr ArmPose cobra   {{  0, -88,   8},  90, { 85,   0,   0}};
inline constexpr ArmPose wall    {{  0,   0,   8},   0, {-85,   0,   0}};
inline constexpr ArmPose post    {{  0, -85,  72},  90, { 85,   0,  15}};
inline constexpr ArmPose lid     {{-12, -10,  66},  90, {  0,   0,  20}};
// Everyday ones.
inline constexpr ArmPose on_hip  {{ 32,  66, -12},  98, {-22, -10,  10}, 8};
inline constexpr ArmPose over    {{ 12,   8,  82},  96, { 10,   0,  12}, 22};
inline constexpr ArmPose under   {{ 26,  28,  74},  82, { 10, -20,  12}, 22};
inline constexpr ArmPose raised  {{ 12, -88,  18},  88, { -8,   0,  -8}};
// clang-format on
}  // namespace arm_poses

}  // namespace elbowroom
