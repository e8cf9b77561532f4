#include "solve/fix/span_solver.hpp"

#include <algorithm>

#include "solve/fix/objective.hpp"

namespace elbowroom::fixing {
namespace {

struct Phase {
  Look look;
  int rounds;
  /// Soft contacts first find a smooth way out, and stiff ones then leave nothing in.
  float first_stiffness;
  float last_stiffness;
  /// How far one step may move an arm.
  float reach_cm;
  /// A station is looked at again once an arm has moved this far.
  float stale_cm;
  /// A frame is passed over if the arms move less than this from the one before it to the one
  /// after.
  float stride_cm = 0;
};

constexpr int steps_per_round = 4;

/// Each ball leaves the skin by its own nearest way.
constexpr Phase pushing_out{{.margin_cm = 3}, 8, 1, 40, 4, 1, 7};
/// The arm leaves the trunk whole, in one direction.
constexpr Phase taking_out{{}, 4, 3, 20, 12.5f, 1.5f, 5};
/// It comes back from outside, stiffly and in short steps, so as not to slip through anything thin.
constexpr Phase letting_back{{.margin_cm = 5, .holds_back = true}, 6, 40, 40, 2.5f, 1, 5};
/// The skin's own points settle the last millimetres.
constexpr Phase settling{
    {.fine = true, .margin_cm = 1.5f, .holds_back = true}, 6, 10, 80, 1.5f, 0.4f, 4};

/// For what that has left in.
constexpr Phase polishing{{.fine = true, .margin_cm = 1.5f, .holds_back = true, .untangles = true},
                          6,
                          40,
                          130,
                          1.5f,
                          0.4f};

/// The furthest that a joint or the edge of a hand is from where it was.
float moved_cm(const Moment& moment, const Turn& from, const Turn& to) {
  float furthest = 0;
  for (const Side side : both_sides) {
    const TurnedArm before(moment.arms[side], from[side]);
    const TurnedArm after(moment.arms[side], to[side]);
    furthest = std::max(furthest, distance(before.marker(0), after.marker(0)));
    for (const vec3 point : {vec3(0), vec3(0, 18, 0), vec3(6, 10, 0)}) {
      furthest = std::max(furthest, distance(before.frame(Link::Hand).to_model(point),
                                             after.frame(Link::Hand).to_model(point)));
    }
  }
  return furthest;
}

/// Chooses the frames to look at. The correction is smooth, so where the clip is slow, what clears
/// two frames clears those between them, and the check catches any that it doesn't.
void thin_out(const Problem& problem, float stride_cm, std::span<Station> frames) {
  const int longest = problem.frames_in(0.14f);
  for (Station& station : frames) station.weight = 0;
  frames.front().weight = frames.back().weight = 0.5f;
  if (frames.size() == 1) frames.front().weight = 1;
  for (int from = 0, to = 1; to < count_of(frames); from = to++) {
    const auto step_cm = [&](int end) {
      return travel_cm(problem, *frames[end - 1].moment, *frames[end].moment);
    };
    float gone_cm = step_cm(to);
    while (to + 1 < count_of(frames) && to - from < longest) {
      gone_cm += step_cm(to + 1);
      if (gone_cm >= stride_cm) break;
      ++to;
    }
    for (const int end : {from, to}) frames[end].weight += ratio(to - from, 2);
  }
}

/// False if every station's touches were still good.
bool look_again(const Problem& problem, const Phase& phase, Objective& objective) {
  std::vector<Station*> stale;
  for (Station& station : objective.stations) {
    const std::optional<Turn>& last = station.looked_with;
    if (station.weight == 0) continue;
    if (!last || moved_cm(*station.moment, *last, objective.turn_at(station)) > phase.stale_cm) {
      stale.push_back(&station);
    }
  }
  problem.skins.for_each(count_of(stale), [&](int index, PosedSkin& skin) {
    if (problem.cancelled()) return;
    Station& station = *stale[index];
    station.looked_with = objective.turn_at(station);
    station.touches =
        find_touches(problem, skin, *station.moment, *station.looked_with, phase.look);
  });
  return !stale.empty();
}

void run(const Problem& problem, const Phase& phase, float progress_share, Objective& objective) {
  for (Station& station : objective.stations) {
    station.looked_with.reset();
    station.touches.clear();
  }
  // The check would not notice a frame that has less than a wide clearance.
  const bool may_thin = problem.options.clearance_cm <= default_clearance_cm;
  thin_out(problem, may_thin ? phase.stride_cm : 0, objective.frame_stations());
  for (int round = 0; round < phase.rounds && !problem.cancelled(); ++round) {
    if (problem.progress) problem.progress->fraction += progress_share * ratio(1, phase.rounds);
    const float ramp = std::min(ratio(round, phase.rounds * 2 / 3), 1.0f);
    objective.stiffness =
        phase.first_stiffness * std::pow(phase.last_stiffness / phase.first_stiffness, ramp);
    const bool moved = look_again(problem, phase, objective);
    // The first rounds' jolts are only those of a step not yet finished.
    const bool jolts = round >= 2 && phase.look.exits == Exits{} && objective.stiffen_jolts();
    if (!moved && !jolts && (ramp == 1 || phase.first_stiffness == phase.last_stiffness)) break;
    objective.descend(steps_per_round, phase.reach_cm);
  }
}

/// With no soft rounds, so that it ends as soon as nothing moves.
Phase stiff_from_the_start(Phase phase) {
  phase.first_stiffness = phase.last_stiffness;
  return phase;
}

Phase hurried(Phase phase) {
  phase = stiff_from_the_start(phase);
  phase.stale_cm *= 1.5f;
  phase.rounds = phase.rounds * 2 / 3;
  return phase;
}

std::vector<Phase> phases_of(const SpanJob& job) {
  const Phase last = job.start == Start::AsItIs && !job.is_compared ? polishing : settling;
  if (job.exits != Exits{}) {
    Phase first = taking_out;
    first.look.exits = job.exits;
    return {first, letting_back, last};
  }
  switch (job.start) {
    case Start::FromTheClip:
      return {pushing_out, last};
    case Start::AfterAnEdit:
      return {stiff_from_the_start(pushing_out), stiff_from_the_start(last)};
    case Start::OnePose:
      return {hurried(pushing_out), hurried(last)};
    case Start::AsItIs:
      break;
  }
  return {last};
}

}  // namespace

SpanSolution solve_span(const Problem& problem, const SpanJob& job,
                        const std::vector<FrameState>& all_frames) {
  Objective objective(problem, job.span, all_frames);
  if (job.start == Start::FromTheClip) objective.reset();
  for (const Moment* moment : job.between) {
    objective.stations.push_back({moment, *problem.wrapped(moment->frame - job.span.first)});
  }
  const std::vector<Phase> phases = phases_of(job);
  for (const Phase& phase : phases)
    run(problem, phase, job.progress_share * ratio(1, count_of(phases)), objective);
  if (job.is_compared) look_again(problem, settling, objective);
  return {objective.frames(), job.is_compared ? objective.cost() : 0};
}

}  // namespace elbowroom::fixing
