#include "solve/fix/problem.hpp"

#include <algorithm>

#include "geometry/rotation.hpp"

namespace elbowroom::fixing {

Moment Problem::moment_at(int frame, float share) const {
  Moment moment{.frame = frame, .share = share};
  const Pose pose = pose_at(moment, {});
  const ModelPose model = to_model(space.character().skeleton, pose);
  for (const Side side : both_sides) {
    moment.arms[side] = read_arm(space, limits, skins.model(), side, pose, model);
    const TurnedArm arm(moment.arms[side], {});
    for (int marker = 0; marker < marker_count; ++marker)
      moment.markers[side][marker] = arm.marker(marker);
  }
  const Humanoid& body = space.humanoid();
  moment.facing = body.rotation(model, Joint::Spine) *
                  conjugate(body.rotation(body.reference_model, Joint::Spine));

  const auto at = [&](Joint joint) { return body.position(model, joint) * skins.model().cm_per_m; };
  const quat head = body.rotation(model, Joint::Head) *
                    conjugate(body.rotation(body.reference_model, Joint::Head));
  moment.spine_cm = at(Joint::Spine);
  moment.face_cm = at(Joint::Head) + head * vec3(0, 10, 10);
  moment.knees_cm = {{at(Joint::LeftLeg), at(Joint::RightLeg)}};
  return moment;
}

Pose Problem::pose_at(const Moment& moment, const Turn& turn) const {
  Pose pose;
  sample(clip, time_of(moment), pose);
  for (const Side side : both_sides) write_arm(space, moment.arms[side], turn[side], pose);
  return pose;
}

std::vector<Span> spans_of(const Problem& problem, const std::vector<bool>& chosen) {
  constexpr int coupled = 2;  // Acceleration ties each frame to the two on either side.
  const int frames = problem.distinct_frames();
  std::vector<Span> spans;
  for (int frame = 0; frame < frames; ++frame) {
    if (!chosen[frame]) continue;
    if (spans.empty() || frame - spans.back().first - spans.back().count >= coupled)
      spans.push_back({frame, 0});
    spans.back().count = frame - spans.back().first + 1;
  }
  const bool joins_over_end =
      problem.period > 0 && !spans.empty() &&
      spans.front().first + frames - spans.back().first - spans.back().count < coupled;
  if (!joins_over_end) return spans;
  if (spans.size() == 1) return {{0, frames}};
  spans.back().count = frames + spans.front().first + spans.front().count - spans.back().first;
  spans.erase(spans.begin());
  return spans;
}

std::vector<bool> widened(const Problem& problem, const std::vector<bool>& chosen, int reach) {
  std::vector<bool> wider(chosen.size());
  for (int frame = 0; frame < count_of(chosen); ++frame) {
    for (int index = frame - reach; chosen[frame] && index <= frame + reach; ++index) {
      if (const std::optional<int> near = problem.wrapped(index)) wider[*near] = true;
    }
  }
  return wider;
}

SideMap<float> jolts_cm(const Problem& problem, int frame,
                        const std::function<Turn(int)>& turn_of) {
  SideMap<float> jolts;
  // A looping clip may travel, so the frames on either side of its seam are not neighbours in
  // space.
  if (frame == 0 || frame + 1 >= problem.clip.frame_count()) return jolts;
  for (const Side side : both_sides) {
    std::array<vec3, marker_count> before{};
    std::array<vec3, marker_count> after{};
    for (const int near : {frame - 1, frame, frame + 1}) {
      const Moment& moment = problem.moments[near];
      const TurnedArm arm(moment.arms[side], turn_of(near)[side]);
      const float factor = near == frame ? -2 : 1;
      for (int marker = 0; marker < marker_count; ++marker) {
        before[marker] += factor * moment.markers[side][marker];
        after[marker] += factor * arm.marker(marker);
      }
    }
    for (int marker = 0; marker < marker_count; ++marker) {
      jolts[side] = std::max(jolts[side], length(after[marker]) - length(before[marker]));
    }
    jolts[side] *= squared(problem.frame_rate());
  }
  return jolts;
}

float travel_cm(const Problem& problem, const Moment& from, const Moment& to) {
  // Props are not followed here, and a thin one is soon crossed.
  if (!problem.surroundings.obstacles.empty()) return infinity;
  // A trunk or a head may be of any size, but a knee or a hand that is further off is out of the
  // way.
  constexpr float limb_reach_cm = 45;
  float furthest = 0;
  for (const Side side : both_sides) {
    for (int marker = 0; marker < marker_count; ++marker) {
      const vec3 before = from.markers[side][marker];
      const vec3 after = to.markers[side][marker];
      const auto against = [&](vec3 was, vec3 is, float reach_cm) {
        if (std::min(distance(before, was), distance(after, is)) > reach_cm) return;
        furthest = std::max(furthest, distance(conjugate(from.facing) * (before - was),
                                               conjugate(to.facing) * (after - is)));
      };
      against(from.spine_cm, to.spine_cm, infinity);
      against(from.face_cm, to.face_cm, infinity);
      for (const Side leg : both_sides)
        against(from.knees_cm[leg], to.knees_cm[leg], limb_reach_cm);
      against(from.markers[other(side)].back(), to.markers[other(side)].back(), limb_reach_cm);
    }
  }
  return furthest;
}

int loop_period(const Clip& clip, const Humanoid& body) {
  constexpr float same_deg = 3;
  constexpr int shortest = 6;
  const bool loops = std::ranges::all_of(all_joints, [&](Joint joint) {
    if (!body.has(joint) || joint == Joint::Hips || is_finger(joint)) return true;
    const int bone = body.bones[joint];
    return angle_between_deg(clip.frames.front()[bone].rotation,
                             clip.frames.back()[bone].rotation) < same_deg;
  });
  return loops && clip.frame_count() > shortest ? clip.frame_count() - 1 : 0;
}

}  // namespace elbowroom::fixing
