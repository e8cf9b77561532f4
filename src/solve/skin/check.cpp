#include "solve/skin/check.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/impact.hpp"
#include "solve/skin/among_solids.hpp"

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

/// Calls `visit(side, touch)` for each point of an arm, or of what it holds, that is sunk in the
/// surroundings, and for each of the latter that is sunk in the trunk.
template <class Visit>
void visit_sunken(PosedSkin& skin, const ModelPose& pose, const SurroundingsAt& surroundings,
                  Visit visit) {
  if (surroundings.empty()) return;
  AmongSolids among(skin, pose, surroundings);
  for (const Side side : both_sides) {
    for (const SolidTouch& touch : among.of_arm(side, skin.model().points[side].vertices, {}, 0))
      visit(side, touch);
    for (const SolidTouch& touch : among.of_held(side, 0)) visit(side, touch);
  }
}

/// The furthest that a hand or an elbow moves against anything that it could hit.
float relative_travel_cm(const SkinModel& skin, const ModelPose& from, const ModelPose& to,
                         const SurroundingsAt& surroundings) {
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
  // The far end of a long prop moves further than the hand that holds it.
  const std::vector<Solid> starts = surroundings.solids(body, from);
  const std::vector<Solid> ends = surroundings.solids(body, to);
  for (size_t i = 0; i < starts.size(); ++i) {
    if (!starts[i].arm()) continue;
    const Convex& start = starts[i].shape;
    for (const vec3 way : {x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis}) {
      const vec3 point = start.support(way);
      moves.push_back(ends[i].shape.frame.to_model(start.frame.to_local(point)) - point);
    }
  }
  const std::vector<vec3> arm_moves = moves;
  if (!surroundings.empty()) moves.emplace_back(0);
  for (const Joint joint : {Hips, Head, LeftLeg, RightLeg}) moves.push_back(move_of(joint));
  float furthest = 0;
  for (const vec3 arm : arm_moves) {
    for (const vec3 obstacle : moves) furthest = std::max(furthest, distance(arm, obstacle));
  }
  return furthest * skin.cm_per_m;
}

/// The forearms and hands that go in at one side of a prop and out at the other between two poses,
/// however thin it is. Here `between` is a share of the way from one pose to the other.
FrameCheck find_passes(const SkinModel& skin, const ModelPose& from, const ModelPose& to,
                       const SurroundingsAt& surroundings) {
  // The skin leads the bone by about this.
  constexpr float flesh_cm = 1.5f;
  const Humanoid& body = skin.character->humanoid;
  const std::vector<Solid> starts = surroundings.solids(body, from);
  const std::vector<Solid> ends = surroundings.solids(body, to);
  FrameCheck check;
  for (const Side side : both_sides) {
    for (const Link link : {Link::Fore, Link::Hand}) {
      const Capsule first = ArmBones::of(body, from, side).bone(link);
      const Capsule last = ArmBones::of(body, to, side).bone(link);
      for (size_t i = 0; i < ends.size(); ++i) {
        const Solid& solid = ends[i];
        if (solid.obstacle == floor_obstacle || solid.arm() == side) continue;
        const auto carried = [&](vec3 point) {
          return solid.shape.frame.to_model(starts[i].shape.frame.to_local(point));
        };
        const auto impact = first_impact({carried(first.a), carried(first.b)}, last, solid.shape);
        if (!impact || impact->time == 0) continue;
        const Separation after = separation(Convex::capsule(last), solid.shape);
        const float depth_cm =
            dot(impact->point - after.on_a, impact->normal) * skin.cm_per_m + flesh_cm;
        if (!are_opposite(after.normal, impact->normal) || depth_cm <= check.depth_cm()) continue;
        check.arms[side] = {depth_cm, joint_of(side, link), solid.holder, "",
                            obstacle_name(*surroundings.all, solid.obstacle)};
        check.between = impact->time;
      }
    }
  }
  return check;
}

/// The worst of the poses between a frame and the next.
FrameCheck sweep(PosedSkin& skin, const Clip& clip, int frame, const Surroundings& surroundings) {
  const Skeleton& skeleton = skin.model().character->skeleton;
  ModelPose before = to_model(skeleton, clip.frames[frame]);
  const float travel_cm =
      relative_travel_cm(skin.model(), before, to_model(skeleton, clip.frames[frame + 1]),
                         {&surroundings, clip.time_of(frame)});
  const int steps =
      static_cast<int>(std::min(std::ceil(travel_cm / sweep_step_cm), float{most_sweep_steps}));
  FrameCheck worst;
  Pose pose;
  for (int step = 1; step <= steps; ++step) {
    const float share = ratio(step, steps);
    const SurroundingsAt now{&surroundings, clip.time_of(frame) + share / clip.fps};
    sample(clip, now.time_s, pose);
    ModelPose model = to_model(skeleton, pose);
    if (step < steps) {
      const FrameCheck found = check_pose(skin, model, now);
      if (found.depth_cm() > worst.depth_cm()) worst = {found.arms, share};
    }
    if (surroundings.obstacles.empty()) continue;
    const FrameCheck passed = find_passes(skin.model(), before, model, now);
    if (passed.depth_cm() > worst.depth_cm())
      worst = {passed.arms, share - (1 - passed.between) * ratio(1, steps)};
    before = std::move(model);
  }
  return worst;
}

void check_frames(SkinPool& skins, const Clip& clip, const std::vector<int>& frames,
                  ClipCheck& check, Progress* progress, const Surroundings& surroundings) {
  const Skeleton& skeleton = skins.model().character->skeleton;
  const auto cancelled = [&] { return progress && progress->cancelled; };
  skins.for_each(count_of(frames), [&](int index, PosedSkin& skin) {
    if (cancelled()) return;
    const int frame = frames[index];
    check.frames[frame] = check_pose(skin, to_model(skeleton, clip.frames[frame]),
                                     {&surroundings, clip.time_of(frame)});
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
    const FrameCheck found = sweep(skin, clip, gaps[index], surroundings);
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

FrameCheck check_pose(PosedSkin& skin, const ModelPose& pose, const SurroundingsAt& surroundings) {
  const SkinModel& model = skin.model();
  FrameCheck check;
  visit_pairs(skin, pose, [&](Side side, std::span<const vec3> points, PosedSurface& surface) {
    const auto deepest = surface.find_deepest(points, check.arms[side].depth_cm / model.cm_per_m);
    if (!deepest) return;
    check.arms[side] = {-deepest->distance_m * model.cm_per_m,
                        model.points[side].vertices.part(deepest->point), deepest->part};
  });
  visit_sunken(skin, pose, surroundings, [&](Side side, const SolidTouch& touch) {
    const float depth_cm = -touch.distance_m * model.cm_per_m;
    if (depth_cm <= check.arms[side].depth_cm) return;
    const auto name = [&](const Solid* solid) {
      return obstacle_name(*surroundings.all, solid ? solid->obstacle : no_obstacle);
    };
    check.arms[side] = {depth_cm, joint_of(side, touch.link), touch.part, name(touch.held),
                        name(touch.against)};
  });
  return check;
}

ClipCheck check_clip(SkinPool& skins, const Clip& clip, float tolerance_cm, Progress* progress,
                     const Surroundings& surroundings) {
  ClipCheck check{std::vector<FrameCheck>(clip.frames.size()), tolerance_cm};
  std::vector<int> frames(clip.frames.size());
  std::ranges::iota(frames, 0);
  check_frames(skins, clip, frames, check, progress, surroundings);
  return check;
}

void recheck(SkinPool& skins, const Clip& clip, const std::vector<int>& frames, ClipCheck& check,
             const Surroundings& surroundings) {
  // A frame's entry also covers the way to the next.
  std::vector<int> affected;
  for (const int frame : frames) affected.insert(affected.end(), {std::max(frame - 1, 0), frame});
  std::ranges::sort(affected);
  affected.erase(std::ranges::unique(affected).begin(), affected.end());
  check_frames(skins, clip, affected, check, nullptr, surroundings);
}

std::vector<float> vertex_depths_cm(PosedSkin& skin, const ModelPose& pose,
                                    const SurroundingsAt& surroundings) {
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
  SideMap<std::array<float, link_count>> held_cm{};
  visit_sunken(skin, pose, surroundings, [&](Side side, const SolidTouch& touch) {
    if (touch.index < 0 && !touch.held) return;
    float& depth_cm =
        touch.held ? held_cm[side][static_cast<size_t>(touch.link)] : depths[side][touch.index];
    depth_cm = std::max(depth_cm, -touch.distance_m * model.cm_per_m);
  });
  std::vector<float> all(model.points[Side::Left].vertex_of.size());
  for (const Side side : both_sides) {
    for (size_t vertex = 0; vertex < all.size(); ++vertex) {
      const int own = model.points[side].vertex_of[vertex];
      if (own < 0) continue;
      const auto link = static_cast<size_t>(model.points[side].vertices.link(own));
      all[vertex] = std::max(depths[side][own], held_cm[side][link]);
    }
  }
  return all;
}

}  // namespace elbowroom
