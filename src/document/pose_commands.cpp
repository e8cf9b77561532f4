#include "document/pose_commands.hpp"

#include "rig/angles.hpp"

namespace elbowroom {
namespace {

void set_rotation(Scene& scene, const Stage& stage, Joint joint, quat rotation, double time_s) {
  const quat from_clip = stage.space().rotation(stage.at(time_s, Step::Clip).pose, joint);
  if (const FixLayer* fix = scene.active_fix(); fix && side_of(joint)) {
    // The user sees the joint with the fix on it, and the offset lies under the fix.
    Pose only_fix = scene.character().humanoid.reference;
    fix->correction->apply(time_s * scene.fps(), *side_of(joint), fix->weight,
                           scene.character().humanoid, only_fix);
    rotation *= conjugate(stage.space().rotation(only_fix, joint));
  }
  scene.offsets[joint] = normalize(conjugate(from_clip) * rotation);
}

/// False if the pass moved nothing that is to be kept.
bool keep_one_pass(Scene& scene, Joint edited, double time_s) {
  const Stage stage(scene);
  const Frame frame = stage.at(time_s);
  const bool moving = scene.clip() && !scene.clip()->is_still();
  bool kept = false;
  for (const Side side : both_sides) {
    if (!frame.collision.moved[side] || (moving && arm_of(edited) != side)) continue;
    for (const Joint joint : {on(side, Joint::LeftArm), on(side, Joint::LeftForeArm)}) {
      set_rotation(scene, stage, joint, stage.space().rotation(frame.pose, joint), time_s);
    }
    kept = true;
  }
  return kept;
}

}  // namespace

Command set_angles(Joint joint, vec3 angles_deg, double time_s, std::optional<vec3> shown_before) {
  return {"Rotate " + name_of(joint), [=](Scene& scene) {
            const vec3 legal = limit_angles(scene.settings.limits, joint, angles_deg, shown_before);
            set_rotation(scene, Stage(scene), joint, from_angles(joint, legal), time_s);
          }};
}

Command keep_collision_result(Joint edited, double time_s) {
  return {"Rotate " + name_of(edited), [=](Scene& scene) {
            // A pass that ran out of steps would go on from its own result, and the arm would
            // creep.
            constexpr int most_passes = 6;
            for (int pass = 0; pass < most_passes && keep_one_pass(scene, edited, time_s);) ++pass;
          }};
}

Command reset_joint(Joint joint) {
  return {"Reset " + name_of(joint), [=](Scene& scene) { scene.offsets[joint].reset(); }};
}

Command reset_pose() {
  return {"Reset pose", [](Scene& scene) { scene.offsets = {}; }};
}

}  // namespace elbowroom
