#include "document/stage.hpp"

#include "base/parallel.hpp"

namespace elbowroom {
namespace {

ColliderSet colliders_of(const Scene& scene) {
  std::vector<Collider> colliders = default_colliders(scene);
  const auto& radii_m = scene.settings.of(scene.character()).radii_m();
  for (Collider& collider : colliders) {
    if (const auto set = radii_m.find(collider.name); set != radii_m.end()) {
      collider.radius_m = set->second;
    }
  }
  return {std::move(colliders), scene.character().humanoid};
}

}  // namespace

Stage::Stage(Scene scene)
    : scene_(std::move(scene)),
      space_(character(), scene_.settings.twist_axes_of(character())),
      colliders_(colliders_of(scene_)) {}

void Stage::evaluate(double time_s, Frame& frame, Step last, SideMap<bool> locked) const {
  if (const Clip* clip = scene_.clip()) {
    sample(*clip, time_s, frame.pose);
  } else {
    frame.pose = character().humanoid.reference;
  }
  if (last >= Step::Limits) apply_edits_and_limits(frame.pose);
  const FixLayer* fix = last >= Step::Collision ? scene_.active_fix() : nullptr;
  if (fix) apply_fix(*fix, time_s, frame.pose);
  collide(frame, last >= Step::Collision && !fix, locked);
}

Frame Stage::at(double time_s, Step last) const {
  Frame frame;
  evaluate(time_s, frame, last);
  return frame;
}

void Stage::apply_edits_and_limits(Pose& pose) const {
  const Settings& settings = scene_.settings;
  const bool trusts_clip = scene_.clip() && !settings.clamp_clips;
  for (const Joint joint : all_joints) {
    const std::optional<quat>& offset = scene_.offsets[joint];
    if (!character().humanoid.has(joint) || (trusts_clip && !offset)) continue;
    const quat from_clip = space_.rotation(pose, joint);
    const JointLimits& limits = settings.limits[joint];
    const quat limited =
        limit_rotation(joint, trusts_clip ? widened_to(joint, limits, from_clip) : limits,
                       offset ? from_clip * *offset : from_clip);
    if (limited != from_clip) space_.set_rotation(pose, joint, limited);
  }
}

void Stage::apply_fix(const FixLayer& fix, double time_s, Pose& pose) const {
  const Humanoid& body = character().humanoid;
  for (const Side side : both_sides) {
    std::array<quat, link_count> unfixed{};
    const auto joint_at = [side](int link) { return joint_of(side, static_cast<Link>(link)); };
    const int first = body.has(joint_at(0)) ? 0 : 1;
    for (int link = first; link < link_count; ++link)
      unfixed[link] = space_.rotation(pose, joint_at(link));
    fix.correction->apply(time_s * scene_.fps(), side, fix.weight, body, pose);
    // The fix was legal when it was made, but the pose under it or the limits may have changed.
    for (int link = first; link < link_count; ++link) {
      const Joint joint = joint_at(link);
      const quat fixed = space_.rotation(pose, joint);
      const quat limited = limit_rotation(
          joint, widened_to(joint, scene_.settings.limits[joint], unfixed[link]), fixed);
      if (limited != fixed) space_.set_rotation(pose, joint, limited);
    }
  }
}

void Stage::collide(Frame& frame, bool push, SideMap<bool> locked) const {
  to_model(character().skeleton, frame.pose, frame.model);
  LivePass pass{space_, colliders_, scene_.settings.limits, scene_.settings.collision, locked};
  pass.settings.enabled &= push;
  frame.collision = pass.run(frame.pose, frame.model);
}

Clip Stage::bake(Step last) const {
  Clip clip{.name = scene_.clip() ? scene_.clip()->name : "pose",
            .fps = scene_.fps(),
            .frames = std::vector<Pose>(scene_.frame_count())};
  parallel_for(clip.frame_count(),
               [&](int frame) { clip.frames[frame] = at(clip.time_of(frame), last).pose; });
  return clip;
}

}  // namespace elbowroom
