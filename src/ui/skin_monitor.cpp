#include "ui/skin_monitor.hpp"

#include <algorithm>

namespace elbowroom::ui {

void SkinMonitor::update(const Document& document) {
  const Scene& scene = document.scene();
  if (revision_ != document.revision()) {
    is_current_ = false;
    glow_pose_.clear();
    if (skin_) jobs_.cancel();
  }
  jobs_.update();
  if (skin_ && !skin_->suits(scene)) {
    posed_.reset();
    skin_.reset();
  }
  const auto motion = scene.active_clip ? scene.clips[*scene.active_clip].motion : nullptr;
  if (!skin_ || motion != std::exchange(checked_motion_, motion)) check_.reset();

  if (!skin_) {
    revision_.reset();
    if (!jobs_.busy()) prepare(scene);
  } else if (!document.in_gesture() &&
             std::exchange(revision_, document.revision()) != document.revision() && skin_->model) {
    measure(document.stage());
  }
  jobs_.update();
}

void SkinMonitor::prepare(const Scene& scene) {
  jobs_.add(tr("Preparing the skin"), [this, scene] {
    return [this, scene](Progress&) -> Jobs::Finish {
      return [this, skin = skin_of(scene)] {
        skin_ = skin;
        glow_pose_.clear();
      };
    };
  });
}

// A copy of a stage shares its detours, so this also plans them all ahead of the playhead.
void SkinMonitor::measure(const Stage& stage) {
  jobs_.add(tr("Checking the clip"), [this, stage, skin = skin_] {
    return [this, stage, skin](Progress& progress) -> Jobs::Finish {
      const Clip clip = stage.bake(Step::Collision, &progress);
      if (progress.cancelled) return {};

      return [this, check = check_clip(*skin->pool, clip, default_tolerance_cm, &progress,
                                       stage.scene().surroundings())] {
        check_ = check;
        is_current_ = true;
      };
    };
  });
}

const std::vector<float>& SkinMonitor::glow(const Scene& scene, const Frame& frame) {
  const ModelPose& pose = frame.model;
  const bool usable =
      skin_ && skin_->model && count_of(pose) == skin_->actor->character.skeleton.size();
  if (usable && pose == glow_pose_ && frame.time_s == glow_time_s_) return glow_;
  glow_.clear();
  glow_pose_ = pose;
  glow_time_s_ = frame.time_s;
  if (!usable) return glow_;
  if (!posed_) posed_ = std::make_unique<PosedSkin>(*skin_->model);
  glow_ = vertex_depths_cm(*posed_, pose, {&scene.surroundings(), frame.time_s});
  if (std::ranges::max(glow_) <= default_tolerance_cm) glow_.clear();
  for (float& depth : glow_) depth = glm::smoothstep(0.2f, 1.5f, depth / default_tolerance_cm);
  return glow_;
}

}  // namespace elbowroom::ui
