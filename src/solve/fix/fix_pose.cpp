#include "solve/fix/fix_pose.hpp"

#include "solve/fix/span_solver.hpp"

namespace elbowroom {

SideMap<bool> fix_pose(SkinPool& skins, const PoseSpace& space, const LimitTable& limits,
                       const FixOptions& options, const SurroundingsAt& surroundings, Pose& pose) {
  using namespace fixing;
  const auto check = [&](const Pose& checked) {
    FrameCheck found;
    skins.lend([&](PosedSkin& skin) {
      found = check_pose(skin, to_model(space.character().skeleton, checked), surroundings);
    });
    return found;
  };
  // An arm that this has already cleared stays exactly as it is.
  const float slight_cm = worth_mending * options.tolerance_cm;
  const FrameCheck before = check(pose);
  FixOptions chosen = options;
  for (const Side side : both_sides) {
    const Penetration& others = before.arms[other(side)];
    const float depth_cm =
        std::max(before.arms[side].depth_cm, arm_of(others.b) ? others.depth_cm : 0);
    chosen.arms[side] &= depth_cm > slight_cm;
  }
  if (chosen.arms == SideMap<bool>()) return {};

  const Clip clip{.frames = {pose}};
  Problem problem{
      skins, space, limits, clip, *surroundings.all, chosen, nullptr, 0, surroundings.time_s};
  problem.moments = {problem.moment_at(0, 0)};
  const SpanSolution solution =
      solve_span(problem, {.span = {0, 1}, .start = Start::OnePose}, {FrameState()});
  Pose fixed = problem.pose_at(problem.moments[0], solution.frames[0].turn);
  const FrameCheck after = check(fixed);
  float gain_cm = 0;
  for (const Side side : both_sides) {
    if (after.arms[side].depth_cm > std::max(before.arms[side].depth_cm, slight_cm)) return {};
    gain_cm += before.arms[side].depth_cm - after.arms[side].depth_cm;
  }
  // Or an arm that can't get out would creep a little further at each edit.
  if (gain_cm < slight_cm / 2) return {};
  pose = std::move(fixed);
  return chosen.arms;
}

}  // namespace elbowroom
