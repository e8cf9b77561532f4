#include "solve/skin/check.hpp"

#include <algorithm>
#include <numeric>

namespace elbowroom {
namespace {

/// To get 1 cm deep and out again, a hand must travel further than this between two looks.
constexpr float sweep_step_cm = 4;
constexpr int most_sweep_steps = 32;

/// Calls `visit(side, points, surface)` for each arm's vertices and each surface they may be in.
template <class Visit>
void visit_pairs(PosedSkin& skin, const ModelPose& pose, Visit visit) {
  skin.set_pose(pose);
  const bool arms_are_near = skin.arms_may_touch(0);
  for (const Side side : both_sides) {
    const std::span<const vec3> points = skin.place(side, skin.model().points[side].vertices);
    visit(side, points, skin.trunk());
    if (arms_are_near) visit(side, points, skin.arm(other(side)));
  }
}

/// The furthest that a hand or an elbow moves against anything that it could hit.
float relative_travel_cm(const SkinModel& skin, const ModelPose& from, const ModelPose& to) {
  using enum Joint;
  const Humanoid& body = skin.character->humanoid;
  const auto move_of = [&](Joint joint, vec3 offset_bone = vec3(0)) {
    return transform_point(to[body.bones[joint]].matrix - from[body.bones[joint]].matrix,
                           offset_bone);
  };
  std::vector<vec3> moves;
  for (const Side side : both_sides) {
    moves.push_back(move_of(on(side, LeftForeArm)));
    moves.push_back(move_of(on(side, LeftHand), 2.0f * skin.points[side].hand_middle_bone));
  }
  const std::vector<vec3> arm_moves = moves;
  for (const Joint joint : {Hips, Head, LeftLeg, RightLeg}) moves.push_back(move_of(joint));
  float furthest = 0;
  for (const vec3 arm : arm_moves) {
    for (const vec3 obstacle : moves) furthest = std::max(furthest, distance(arm, obstacle));
  }
  return furthest * skin.cm_per_m;
}

/// The worst of the poses between a frame and the next.
FrameCheck sweep(PosedSkin& skin, const Clip& clip, int frame) {
  const Skeleton& skeleton = skin.model().character->skeleton;
  const float travel_cm = relative_travel_cm(skin.model(), to_model(skeleton, clip.frames[frame]),
                                             to_model(skeleton, clip.frames[frame + 1]));
  const int steps =
      static_cast<int>(std::min(std::ceil(travel_cm / sweep_step_cm), float{most_sweep_steps}));
  FrameCheck worst;
  Pose pose;
  for (int step = 1; step < steps; ++step) {
    const float share = ratio(step, steps);
    sample(clip, clip.time_of(frame) + share / clip.fps, pose);
    const FrameCheck found = check_pose(skin, to_model(skeleton, pose));
    if (found.depth_cm() > worst.depth_cm()) worst = {found.arms, share};
  }
  return worst;
}

void check_frames(SkinPool& skins, const Clip& clip, const std::vector<int>& frames,
                  ClipCheck& check, Progress* progress) {
  const Skeleton& skeleton = skins.model().character->skeleton;
  const auto cancelled = [&] { return progress && progress->cancelled; };
  skins.for_each(count_of(frames), [&](int index, PosedSkin& skin) {
    if (cancelled()) return;
    check.frames[frames[index]] = check_pose(skin, to_model(skeleton, clip.frames[frames[index]]));
  });
  std::vector<int> gaps;
  const auto is_clear = [&](int frame) {
    return !check.clips(frame) || check.frames[frame].between > 0;
  };
  for (const int frame : frames) {
    if (frame + 1 < clip.frame_count() && is_clear(frame) && is_clear(frame + 1))
      gaps.push_back(frame);
  }
  skins.for_each(count_of(gaps), [&](int index, PosedSkin& skin) {
    if (cancelled()) return;
    const FrameCheck found = sweep(skin, clip, gaps[index]);
    if (found.depth_cm() > check.tolerance_cm) check.frames[gaps[index]] = found;
  });
}

}  // namespace

int ClipCheck::clipping_frames() const {
  return static_cast<int>(std::ranges::count_if(
      frames, [&](const FrameCheck& frame) { return frame.depth_cm() > tolerance_cm; }));
}

float ClipCheck::worst_cm() const {
  return frames.empty() ? 0 : std::ranges::max(frames, {}, &FrameCheck::depth_cm).depth_cm();
}

std::vector<ClippingRange> ClipCheck::ranges() const {
  std::vector<ClippingRange> found;
  for (int frame = 0; frame < count_of(frames); ++frame) {
    if (!clips(frame)) continue;
    if (found.empty() || found.back().last != frame - 1)
      found.push_back({.first = frame, .between_frames = true});
    ClippingRange& range = found.back();
    range.last = frame;
    range.between_frames &= frames[frame].between > 0;
    if (frames[frame].depth_cm() > range.worst.depth_cm) {
      range.worst = frames[frame].deepest();
      range.worst_frame = frame;
    }
  }
  return found;
}

FrameCheck check_pose(PosedSkin& skin, const ModelPose& pose) {
  const SkinModel& model = skin.model();
  FrameCheck check;
  visit_pairs(skin, pose, [&](Side side, std::span<const vec3> points, PosedSurface& surface) {
    const auto deepest = surface.find_deepest(points, check.arms[side].depth_cm / model.cm_per_m);
    if (!deepest) return;
    check.arms[side] = {-deepest->distance_m * model.cm_per_m,
                        model.points[side].vertices.part(deepest->point),
                        surface.vertices().part(deepest->vertex)};
  });
  return check;
}

ClipCheck check_clip(SkinPool& skins, const Clip& clip, float tolerance_cm, Progress* progress) {
  ClipCheck check{std::vector<FrameCheck>(clip.frames.size()), tolerance_cm};
  std::vector<int> frames(clip.frames.size());
  std::ranges::iota(frames, 0);
  check_frames(skins, clip, frames, check, progress);
  return check;
}

void recheck(SkinPool& skins, const Clip& clip, const std::vector<int>& frames, ClipCheck& check) {
  // A frame's entry also covers the way to the next.
  std::vector<int> affected;
  for (const int frame : frames) affected.insert(affected.end(), {std::max(frame - 1, 0), frame});
  std::ranges::sort(affected);
  affected.erase(std::ranges::unique(affected).begin(), affected.end());
  check_frames(skins, clip, affected, check, nullptr);
}

std::vector<float> vertex_depths_cm(PosedSkin& skin, const ModelPose& pose) {
  const SkinModel& model = skin.model();
  SideMap<std::vector<float>> depths;
  for (const Side side : both_sides) depths[side].resize(model.points[side].vertices.size());
  visit_pairs(skin, pose, [&](Side side, std::span<const vec3> points, PosedSurface& surface) {
    std::vector<Proximity> sunken;
    surface.find_near(points, {}, 0, sunken);
    for (const Proximity& near : sunken) {
      float& depth_cm = depths[side][near.point];
      depth_cm = std::max(depth_cm, -near.distance_m * model.cm_per_m);
    }
  });
  std::vector<float> all(model.points[Side::Left].vertex_of.size());
  for (const Side side : both_sides) {
    for (size_t vertex = 0; vertex < all.size(); ++vertex) {
      if (const int own = model.points[side].vertex_of[vertex]; own >= 0)
        all[vertex] = depths[side][own];
    }
  }
  return all;
}

}  // namespace elbowroom
