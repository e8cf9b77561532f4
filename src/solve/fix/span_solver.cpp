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
};

constexpr int steps_per_round = 4;

/// Each ball leaves the skin by its own nearest way.
constexpr Phase pushing_out{{.margin_cm = 3}, 8, 1, 40, 4, 1};
/// The arm leaves the trunk whole, in one direction.
constexpr Phase taking_out{{}, 4, 3, 20, 12.5f, 1.5f};
/// It comes back from outside, stiffly and in short steps, so as not to slip through anything thin.
constexpr Phase letting_back{{.margin_cm = 5, .holds_back = true}, 6, 40, 40, 2.5f, 1};
/// The skin's own points settle the last millimetres.
constexpr Phase settling{
    {.fine = true, .margin_cm = 1.5f, .holds_back = true}, 6, 10, 80, 1.5f, 0.4f};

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

/// False if every station's touches were still good.
bool look_again(const Problem& problem, const Phase& phase, Objective& objective) {
  std::vector<Station*> stale;
  for (Station& station : objective.stations) {
    const std::optional<Turn>& last = station.looked_with;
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
  for (Station& station : objective.stations) station.looked_with.reset();
  for (int round = 0; round < phase.rounds && !problem.cancelled(); ++round) {
    if (problem.progress) problem.progress->fraction += progress_share * ratio(1, phase.rounds);
    const float ramp = std::min(ratio(round, phase.rounds * 2 / 3), 1.0f);
    objective.stiffness =
        phase.first_stiffness * std::pow(phase.last_stiffness / phase.first_stiffness, ramp);
    const bool moved = look_again(problem, phase, objective);
    // The first rounds' jolts are only those of a step not yet finished.
    const bool jolts = round >= 2 && phase.look.exits == Exits{} && objective.stiffen_jolts();
    if (!moved && !jolts && ramp == 1) break;
    objective.descend(steps_per_round, phase.reach_cm);
  }
}

}  // namespace

SpanSolution solve_span(const Problem& problem, const SpanJob& job,
                        const std::vector<FrameState>& all_frames) {
  Objective objective(problem, job.span, all_frames);
  if (job.start == Start::FromTheClip) objective.reset();
  for (const Moment* moment : job.between) {
    objective.stations.push_back({moment, *problem.wrapped(moment->frame - job.span.first)});
  }
  std::vector<Phase> phases;
  if (job.exits != Exits{}) {
    phases = {taking_out, letting_back};
    phases[0].look.exits = job.exits;
  } else if (job.start == Start::FromTheClip) {
    phases = {pushing_out};
  }
  phases.push_back(job.start == Start::AsItIs && !job.is_compared ? polishing : settling);
  for (const Phase& phase : phases)
    run(problem, phase, job.progress_share * ratio(1, count_of(phases)), objective);
  if (job.is_compared) look_again(problem, settling, objective);
  return {objective.frames(), job.is_compared ? objective.cost() : 0};
}

}  // namespace elbowroom::fixing
