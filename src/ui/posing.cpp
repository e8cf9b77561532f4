#include "ui/posing.hpp"

#include "document/pose_commands.hpp"
#include "geometry/rotation.hpp"

namespace elbowroom::ui {

void Posing::update() {
  const Evaluated wanted{document_.revision(), document_.scene().actor.get(), playhead_.time_s(),
                         edit_ ? edit_->locked : SideMap<bool>{}};
  if (wanted != evaluated_) {
    document_.stage().evaluate(wanted.time_s, target_, Step::Collision, wanted.locked);
    const bool jumped =
        !evaluated_ || evaluated_->time_s != wanted.time_s || evaluated_->actor != wanted.actor;
    const bool edit_just_ended = easing();
    evaluated_ = wanted;
    for (const Side side : both_sides) {
      easing_[side] = !jumped && (easing_[side] || (edit_ && target_.collision.moved[side]));
    }
    if (!edit_ && !edit_just_ended) angles_shown_ = {};
    if (!easing()) shown_ = target_;
  }
}

void Posing::ease() {
  if (!easing()) return;
  constexpr float share_each_frame = 0.3f;
  constexpr float arrived_deg = 0.05f;
  const Pose before = std::exchange(shown_.pose, target_.pose);
  for (const Side side : both_sides) {
    if (!std::exchange(easing_[side], false)) continue;
    for (const Joint joint : {Joint::LeftArm, Joint::LeftForeArm}) {
      const int bone = document_.scene().character().humanoid.bones[on(side, joint)];
      quat& rotation = shown_.pose[bone].rotation;
      if (angle_between_deg(before[bone].rotation, rotation) < arrived_deg) continue;
      rotation = blend(before[bone].rotation, rotation, share_each_frame);
      easing_[side] = true;
    }
  }
  document_.stage().collide(shown_, false);
}

quat Posing::rotation(Joint joint) const {
  return document_.stage().space().rotation(shown_.pose, joint);
}

vec3 Posing::angles(Joint joint) {
  std::optional<vec3>& shown = angles_shown_[joint];
  shown = angles_of(joint, document_.scene().settings.limits[joint], rotation(joint), shown);
  return round(*shown * 100.0f) / 100.0f + 0.0f;
}

bool Posing::out_of_range(Joint joint) const {
  return excess_deg(joint, document_.scene().settings.limits[joint], rotation(joint)) > 0.5f;
}

void Posing::begin(Joint joint, bool locks_arm) {
  end();
  playhead_.pause(document_.scene());
  update();
  const vec3 start_deg = angles(joint);
  edit_ = {joint, start_deg, start_deg};
  for (const Side side : both_sides) {
    edit_->locked[side] =
        locks_arm && (arm_of(joint) == side || joint == on(side, Joint::LeftShoulder));
  }
  document_.begin_gesture();
}

void Posing::set_angles(vec3 angles_deg) {
  if (!edit_) return;
  // The rest of the arm starts from where it is seen, not from where the clip had it.
  if (!std::exchange(edit_->changed, true) && arm_of(edit_->joint)) {
    document_.execute(keep_collision_result(edit_->joint, playhead_.time_s()));
  }
  document_.execute(
      elbowroom::set_angles(edit_->joint, angles_deg, playhead_.time_s(), edit_->latest_deg));
  edit_->latest_deg = angles_deg;
  angles_shown_[edit_->joint] = angles_deg;
}

void Posing::set_axis(int axis, float angle_deg) {
  if (!edit_) return;
  vec3 angles_deg = edit_->start_deg;
  angles_deg[axis] = angle_deg;
  set_angles(angles_deg);
}

void Posing::set_rotation(quat rotation) {
  if (!edit_) return;
  const JointLimits& limits = document_.scene().settings.limits[edit_->joint];
  set_angles(angles_of(edit_->joint, limits, rotation, edit_->latest_deg));
}

void Posing::end() {
  if (!edit_) return;
  if (edit_->changed) {
    document_.execute(keep_collision_result(edit_->joint, playhead_.time_s()));
    easing_ = SideMap<bool>::filled(true);
  }
  document_.end_gesture();
  edit_.reset();
}

void Posing::cancel() {
  if (std::exchange(edit_, std::nullopt)) document_.cancel_gesture();
}

}  // namespace elbowroom::ui
