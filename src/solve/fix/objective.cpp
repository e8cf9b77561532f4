#include "solve/fix/objective.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"

namespace elbowroom::fixing {

/// What is kept small and smooth on one arm: the markers' displacements, and then the angles.
constexpr int displacements = 3 * marker_count;
// NOLINTNEXTLINE(misc-use-internal-linkage): `Objective::Posed` holds it.
struct Features {
  std::array<double, displacements + arm_unknowns> values{};
  /// Of the displacements. The angles' own is `angle_costs_cm`, on the diagonal.
  std::array<std::array<float, arm_unknowns>, displacements> jacobian{};
};

namespace {

using Vector = BlockSystem::Vector;
static_assert(BlockSystem::block_size == unknowns);

/// The frames on each side of a span that its acceleration depends on.
constexpr int padding = 2;

// Against a marker's displacement. These make a correction come and go over about a fifth of a
// second.
constexpr float speed_cost = 4;
constexpr float acceleration_cost = 20;
constexpr float most_smoothing = 30;
/// Keeps steps short where the arm is free to drift, as a straight one is to twist.
constexpr float damping = 30;

/// What a radian of each unknown costs, in centimetres of a marker's movement.
constexpr std::array<float, arm_unknowns> angle_costs_cm{35, 35, 6, 6, 6, 4, 10, 10, 10};
/// About how far a radian of each moves the arm.
constexpr std::array<float, arm_unknowns> levers_cm{50, 50, 50, 30, 50, 35, 15, 8, 15};

/// Displacements are in the trunk's frame, so that a steady push costs nothing while the body
/// spins.
Features features_of(const Moment& moment, Side side, const TurnedArm& arm, const ArmTurn& turn) {
  Features features;
  const mat3 to_trunk = mat3_cast(conjugate(moment.facing));
  for (int marker = 0; marker < marker_count; ++marker) {
    const vec3 moved = to_trunk * (arm.marker(marker) - moment.markers[side][marker]);
    for (int axis = 0; axis < 3; ++axis) features.values[3 * marker + axis] = moved[axis];
    for (int i = 0; i < unknowns_through[static_cast<size_t>(marker_links[marker])]; ++i) {
      const vec3 velocity = to_trunk * arm.velocity(i, arm.marker(marker));
      for (int axis = 0; axis < 3; ++axis) features.jacobian[3 * marker + axis][i] = velocity[axis];
    }
  }
  for (int i = 0; i < arm_unknowns; ++i)
    features.values[displacements + i] = angle_costs_cm[i] * turn[i];
  return features;
}

/// Adds weight · J(own)ᵀ · f(with).
void add_pull(const Features& own, const Features& with, double weight, int offset,
              Vector& gradient) {
  for (int i = 0; i < arm_unknowns; ++i) {
    double pull = angle_costs_cm[i] * with.values[displacements + i];
    for (int k = 0; k < displacements; ++k) pull += own.jacobian[k][i] * with.values[k];
    gradient[offset + i] += weight * pull;
  }
}

/// Adds weight · J(a)ᵀ · J(b).
void add_coupling(const Features& a, const Features& b, double weight, int offset,
                  BlockSystem::Block& block) {
  for (int i = 0; i < arm_unknowns; ++i) {
    std::array<double, arm_unknowns> row{};
    row[i] = squared(angle_costs_cm[i]);
    for (int k = 0; k < displacements; ++k) {
      for (int j = 0; j < arm_unknowns; ++j) row[j] += double{a.jacobian[k][i]} * b.jacobian[k][j];
    }
    for (int j = 0; j < arm_unknowns; ++j) block[offset + i][offset + j] += weight * row[j];
  }
}

SideMap<TurnedArm> turned(const Moment& moment, const Turn& turn) {
  return {{TurnedArm(moment.arms[Side::Left], turn[Side::Left]),
           TurnedArm(moment.arms[Side::Right], turn[Side::Right])}};
}

void blend_in(Hessian& sum, float kept, const Hessian& added, float weight) {
  for (int i = 0; i < unknowns; ++i) {
    for (int j = 0; j < unknowns; ++j) sum[i][j] = kept * sum[i][j] + weight * added[i][j];
  }
}

}  // namespace

struct Objective::Posed {
  SideMap<TurnedArm> arms;
  SideMap<Features> features;
};

struct Objective::Evaluation {
  std::vector<Posed> posed;  ///< With the padding.
  std::vector<StationCost> stations;
  double cost = 0;
};

Objective::Objective(const Problem& problem, Span span, const std::vector<FrameState>& all_frames)
    : problem_(problem),
      span_(span),
      smoothing_(span.count + 2 * padding),
      system_(span.count, is_ring()) {
  for (int index = -padding; index < span.count + padding; ++index) {
    const std::optional<int> frame = problem.wrapped(span.first + index);
    if (!frame) continue;
    smoothing_[index + padding] = all_frames[*frame].smoothing;
    if (index < 0 || index >= span.count) {
      held_[index < 0 ? index + padding : index - span.count + padding] = all_frames[*frame].turn;
    } else {
      turns_.push_back(all_frames[*frame].turn);
      stations.push_back({&problem.moments[*frame], index});
    }
  }
}

void Objective::reset() {
  std::ranges::fill(turns_, Turn{});
  std::ranges::fill(smoothing_, FrameState{}.smoothing);
}

std::vector<FrameState> Objective::frames() const {
  std::vector<FrameState> states;
  states.reserve(turns_.size());
  for (int row = 0; row < span_.count; ++row)
    states.push_back({turns_[row], smoothing_[row + padding]});
  return states;
}

std::optional<int> Objective::row_of(int index) const {
  if (is_ring()) return (index + span_.count) % span_.count;
  return index >= 0 && index < span_.count ? std::optional(index) : std::nullopt;
}

const Turn& Objective::turn_of(int index, const std::vector<Turn>& own) const {
  if (const std::optional<int> row = row_of(index)) return own[*row];
  return held_[index < 0 ? index + padding : index - span_.count + padding];
}

Turn Objective::turn_at(const Station& station, const std::vector<Turn>& own) const {
  return mix(turn_of(station.index, own), turn_of(station.index + 1, own), station.moment->share);
}

Objective::Posed Objective::pose(int index, const std::vector<Turn>& own) const {
  const std::optional<int> frame = problem_.wrapped(span_.first + index);
  if (!frame) return {};
  const Moment& moment = problem_.moments[*frame];
  const Turn& turn = turn_of(index, own);
  Posed posed{.arms = turned(moment, turn)};
  for (const Side side : both_sides)
    posed.features[side] = features_of(moment, side, posed.arms[side], turn[side]);
  return posed;
}

/// Size, speed and acceleration are each a weighted square of neighbouring frames' features. They
/// are multiplied out here, so that each pair of frames is visited once.
Objective::Bands Objective::motion_bands() const {
  const float rate = problem_.frame_rate();
  Bands bands(smoothing_.size());
  const auto exists = [&](int slot) {
    return problem_.wrapped(span_.first + slot - padding).has_value();
  };
  const auto add_square = [&](int slot, Side side, std::initializer_list<float> list,
                              float weight) {
    const std::span factors(list);
    if (!exists(slot) || !exists(slot + count_of(factors) - 1)) return;
    // Whole numbers add up exactly, so a steady turn costs no acceleration however hard it is
    // smoothed.
    weight = std::ceil(weight);
    for (int a = 0; a < count_of(factors); ++a) {
      for (int b = a; b < count_of(factors); ++b)
        bands[slot + a][side][b - a] += weight * factors[a] * factors[b];
    }
  };
  for (int slot = is_ring() ? padding : 0; slot < span_.count + padding; ++slot) {
    for (const Side side : both_sides) {
      add_square(slot, side, {1}, 1);
      add_square(slot, side, {-1, 1}, speed_cost * squared(rate));
      add_square(slot, side, {1, -2, 1},
                 acceleration_cost * squared(squared(rate)) * smoothing_[slot + 1][side]);
    }
  }
  return bands;
}

Objective::Evaluation Objective::evaluate(const std::vector<Turn>& own, const Bands& bands) const {
  Evaluation result{std::vector<Posed>(bands.size()), std::vector<StationCost>(stations.size())};
  parallel_for(count_of(bands), [&](int slot) { result.posed[slot] = pose(slot - padding, own); });
  parallel_for(count_of(stations), [&](int i) {
    const Station& station = stations[i];
    const Turn turn = turn_at(station, own);
    result.stations[i] =
        station_cost(station, turn,
                     station.moment->share == 0 ? result.posed[station.index + padding].arms
                                                : turned(*station.moment, turn),
                     stiffness, problem_.options.clearance_cm);
  });
  for (const StationCost& station : result.stations) result.cost += station.cost;
  for (size_t slot = 0; slot < bands.size(); ++slot) {
    for (const Side side : both_sides) {
      for (size_t apart = 0; apart < 3; ++apart) {
        const double weight = bands[slot][side][apart] * (apart == 0 ? 1.0 : 2.0);
        if (weight == 0) continue;
        const auto& values = result.posed[slot].features[side].values;
        result.cost += weight * std::inner_product(
                                    values.begin(), values.end(),
                                    result.posed[slot + apart].features[side].values.begin(), 0.0);
      }
    }
  }
  return result;
}

double Objective::cost() const { return evaluate(turns_, motion_bands()).cost; }

void Objective::add_motion(const Evaluation& at, const Bands& bands,
                           std::vector<Vector>& gradient) {
  for (int slot = 0; slot < count_of(bands); ++slot) {
    for (const Side side : both_sides) {
      for (int apart = 0; apart < 3; ++apart) {
        const double weight = bands[slot][side][apart];
        if (weight == 0) continue;
        const int offset = first_unknown(side);
        const Features& a = at.posed[slot].features[side];
        const Features& b = at.posed[slot + apart].features[side];
        const std::optional<int> row_a = row_of(slot - padding);
        const std::optional<int> row_b = row_of(slot + apart - padding);
        if (row_a) add_pull(a, b, weight, offset, gradient[*row_a]);
        if (row_b && apart > 0) add_pull(b, a, weight, offset, gradient[*row_b]);
        if (!row_a || !row_b) continue;
        *row_a >= *row_b ? add_coupling(a, b, weight, offset, system_.block(*row_a, *row_b))
                         : add_coupling(b, a, weight, offset, system_.block(*row_b, *row_a));
      }
    }
  }
}

void Objective::add_station(const Station& station, const StationCost& cost, const Hessian& caution,
                            std::vector<Vector>& gradient) {
  Hessian hessian = cost.hessian;
  blend_in(hessian, 1, caution, 1);
  const float share = station.moment->share;
  const std::array<std::pair<int, float>, 2> ends{
      {{station.index, 1 - share}, {station.index + 1, share}}};
  for (const auto& [index, weight] : ends) {
    const std::optional<int> row = row_of(index);
    if (!row || weight == 0) continue;
    for (int i = 0; i < unknowns; ++i) gradient[*row][i] += weight * cost.gradient[i];
    for (const auto& [other_index, other_weight] : ends) {
      const std::optional<int> column = row_of(other_index);
      if (!column || *column > *row || other_weight == 0) continue;
      BlockSystem::Block& block = system_.block(*row, *column);
      for (int i = 0; i < unknowns; ++i) {
        for (int j = 0; j < unknowns; ++j) block[i][j] += weight * other_weight * hessian[i][j];
      }
    }
  }
}

float Objective::take_step(const std::vector<Vector>& step, float reach_cm,
                           std::vector<Turn>& own) const {
  // Only the frames that would go too far are held back, and those round them less and less.
  std::vector<float> lengths_cm(span_.count);
  for (int row = 0; row < span_.count; ++row) {
    for (const Side side : both_sides) {
      float square = 0;
      for (int i = 0; i < arm_unknowns; ++i) {
        square += squared(levers_cm[i] * static_cast<float>(step[row][first_unknown(side) + i]));
      }
      lengths_cm[row] = std::max(lengths_cm[row], std::sqrt(square));
    }
  }
  const int around = problem_.frames_in(0.6f);
  for (int row = 0; row < span_.count; ++row) {
    float longest_cm = reach_cm;
    for (int apart = -around; apart <= around; ++apart) {
      const std::optional<int> near =
          std::abs(apart) < span_.count ? row_of(row + apart) : std::nullopt;
      if (near)
        longest_cm =
            std::max(longest_cm, lengths_cm[*near] * squared(1 - squared(ratio(apart, around))));
    }
    for (const Side side : both_sides) {
      for (int i = 0; problem_.options.arms[side] && i < arm_unknowns; ++i) {
        own[row][side][i] -=
            reach_cm / longest_cm * static_cast<float>(step[row][first_unknown(side) + i]);
      }
    }
  }
  return std::ranges::max(lengths_cm);
}

void Objective::descend(int steps, float reach_cm) {
  constexpr float converged_cm = 0.1f;
  const Bands bands = motion_bands();
  Evaluation current = evaluate(turns_, bands);
  // A step can't see the contacts that it is about to make. One that fails because of them leaves
  // their Hessian here, which damps the next step in just those frames and directions.
  std::vector<Hessian> cautions(stations.size());
  for (int taken = 0; taken < steps; ++taken) {
    system_.clear();
    std::vector<Vector> step(span_.count);
    add_motion(current, bands, step);
    for (size_t i = 0; i < stations.size(); ++i)
      add_station(stations[i], current.stations[i], cautions[i], step);
    for (int row = 0; row < span_.count; ++row) {
      for (int i = 0; i < unknowns; ++i) {
        const bool may_move = problem_.options.arms[i < arm_unknowns ? Side::Left : Side::Right];
        system_.block(row, row)[i][i] += may_move ? damping * std::sqrt(stiffness) : 1e20;
      }
    }
    if (!system_.solve(step)) return;
    std::vector<Turn> tried = turns_;
    const float longest_cm = take_step(step, reach_cm, tried);
    Evaluation trial = evaluate(tried, bands);
    const bool better = trial.cost < current.cost;
    for (size_t i = 0; i < stations.size(); ++i) {
      blend_in(cautions[i], better ? 0.3f : 1, trial.stations[i].hessian, better ? 0 : 0.3f);
    }
    if (better) {
      turns_ = std::move(tried);
      current = std::move(trial);
    } else {
      reach_cm = std::min(reach_cm, longest_cm) * 0.6f;
    }
    if (longest_cm < converged_cm) return;
  }
}

bool Objective::stiffen_jolts() {
  bool found = false;
  for (int index = -1; index <= span_.count; ++index) {
    const std::optional<int> frame = problem_.wrapped(span_.first + index);
    if (!frame) continue;
    const SideMap<float> jolts = jolts_cm(
        problem_, *frame, [&](int near) { return turn_of(index + near - *frame, turns_); });
    for (const Side side : both_sides) {
      const float excess = jolts[side] / smooth_enough_cm;
      if (excess <= 1) continue;
      float& smoothing = smoothing_[index + padding][side];
      smoothing = std::min(smoothing * std::min(1.3f * squared(excess), 4.0f), most_smoothing);
      found = true;
    }
  }
  return found;
}

}  // namespace elbowroom::fixing
