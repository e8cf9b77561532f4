#include "geometry/rotation.hpp"
#include "rig/angles.hpp"
#include "rig/builtin/arm_poses.hpp"
#include "rig/builtin/builtin.hpp"

namespace elbowroom {
namespace {

using enum Joint;
using namespace arm_poses;

/// 120 beats a minute. Each beat holds a pose, then snaps to the next.
constexpr int frames_per_beat = 15;
constexpr int frames_per_snap = 8;

struct Beat {
  ArmPose left;
  ArmPose right;
  float sway_deg;  ///< The hips go to the left.
  float look_deg;  ///< The head turns to the left.
};

// clang-format off
constexpr std::array<Beat, 16> routine{{
    {relaxed, relaxed,  0,   0},
    {corner,  corner,   2,   0},
    {prayer,  corner,  -2,   0},
    {prayer,  prayer,   0,   0},
    {tut_out, tut_out, -2,   0},
    {tut_out, tut_in,   3,  35},
    {shelf,   cobra,   -3, -25},
    {cobra,   shelf,    3,  25},
    {post,    post,     0,   0},
    {prayer,  lid,     -2,   0},
    {wall,    wall,     0,   0},
    {lid,     prayer,   2,   0},
    {tut_out, tut_low,  3,  35},
    {tut_low, tut_out, -3, -35},
    {hook,    tut_in,   2, -15},
    {hook,    hook,    -2,   0},
}};
// clang-format on

/// Writes poses of the routine on one character.
class Dancer {
 public:
  explicit Dancer(const Character& character) : space_(character) {}

  [[nodiscard]] Pose pose_at(int frame) const {
    const int beat = frame / frames_per_beat;
    const int within = frame % frames_per_beat;
    const Beat& from = routine[beat % routine.size()];
    const Beat& to = routine[(beat + 1) % routine.size()];
    const float snap = glm::smoothstep(
        0.0f, 1.0f, ratio(within - (frames_per_beat - frames_per_snap), frames_per_snap));
    const float dip = (1 + std::cos(2 * pi * ratio(within, frames_per_beat))) / 2;
    const float sway_deg = glm::mix(from.sway_deg, to.sway_deg, snap);

    Pose pose = space_.humanoid().reference;
    BodyPose arms;
    set_arm(blend(from.left, to.left, snap), Side::Left, arms);
    set_arm(blend(from.right, to.right, snap), Side::Right, arms);
    apply(arms, space_, pose);
    pose_spine(pose, sway_deg, glm::mix(from.look_deg, to.look_deg, snap), dip);
    pose_legs(pose, sway_deg, dip);
    return pose;
  }

 private:
  void set(Pose& pose, Joint joint, quat rotation) const {
    if (space_.humanoid().has(joint)) space_.set_rotation(pose, joint, rotation);
  }

  void pose_spine(Pose& pose, float sway_deg, float look_deg, float dip) const {
    set(pose, Spine, from_euler({dip, 0, 0.7f * sway_deg}));
    set(pose, Spine1, from_euler({0, 0.05f * look_deg, 0}));
    set(pose, Spine2, from_euler({-dip, 0.05f * look_deg, -0.7f * sway_deg}));
    set(pose, Neck, from_euler({2 * dip, 0.3f * look_deg, sway_deg}));
    set(pose, Head, from_euler({2 * dip - 3, 0.6f * look_deg, -2 * sway_deg}));
  }

  /// Both legs move alike, so moving the hips puts both feet back where they stood.
  void pose_legs(Pose& pose, float sway_deg, float dip) const {
    const Humanoid& body = space_.humanoid();
    const Skeleton& skeleton = space_.character().skeleton;
    const float bend_deg = 3 + 7 * dip;
    for (const Side side : both_sides) {
      set(pose, on(side, LeftUpLeg), from_euler({0, 0, -sway_deg}) * from_euler({bend_deg, 0, 0}));
      set(pose, on(side, LeftLeg), from_euler({-2 * bend_deg, 0, 0}));
    }
    const ModelPose model = to_model(skeleton, pose);
    vec3 slip(0);
    for (const Joint foot : {LeftFoot, RightFoot}) {
      const quat flat = space_.frame(body.reference_model, foot);
      set(pose, foot, conjugate(space_.base_frame(model, foot)) * flat);
      slip += (body.position(model, foot) - body.reference_position(foot)) / 2.0f;
    }
    move_bone(skeleton, model, body.bones[Hips], body.position(model, Hips) - slip, pose);
  }

  PoseSpace space_;
};

}  // namespace

Clip make_demo_clip(const Character& character) {
  const Dancer dancer(character);
  Clip clip{.name = "tutting", .fps = 30};
  for (int frame = 0; frame <= count_of(routine) * frames_per_beat; ++frame) {
    clip.frames.push_back(dancer.pose_at(frame));
  }
  return clip;
}

}  // namespace elbowroom
