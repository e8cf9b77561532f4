#include "solve/fix/objective.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "geometry/lane_loops.hpp"

namespace elbowroom::fixing {

/// What is kept small and smooth on one arm: the markers' displacements, and then the angles.
constexpr int displacements = 3 * marker_count;
// NOLINTNEXTLINE(misc-use-internal-linkage): `Objective::Posed` holds it.
struct Features {
  std::array<double, displacements + arm_unknowns> values{};
  /// Of the displacements. The angles' own is `angle_costs_cm`, on the diagonal.
  using Row = std::array<double, 12>;  // Filled up to whole vector registers.
  std::array<Row, displacements> jacobian{};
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

/// Adds weight · J(row)ᵀ · J(column). In double, since the bands' large weights nearly cancel.
ALSO_FOR_AVX2 void add_coupling(const Features& column, const Features& row, double weight,
                                int offset, BlockSystem::Block& block) {
  for (int j = 0; j < arm_unknowns; ++j) {
    Features::Row sum{};
    for (int k = 0; k < displacements; ++k) {
      const double factor = column.jacobian[k][j];
      for (size_t i = 0; i < sum.size(); ++i) sum[i] += factor * row.jacobian[k][i];
    }
    for (int i = 0; i < arm_unknowns; ++i) block[offset + j][offset + i] += weight * sum[i];
    block[offset + j][offset + j] += weight * squared(angle_costs_cm[j]);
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

void Objective::evaluate(const std::vector<Turn>& own, const Bands& bands,
                         Evaluation& result) const {
  result.posed.resize(bands.size());
  result.stations.resize(stations.size());
  result.cost = 0;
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
}

double Objective::cost() const {
  Evaluation result;
  evaluate(turns_, motion_bands(), result);
  return result.cost;
}

void Objective::add_motion(int row, const Evaluation& at, const Bands& bands, Vector& gradient) {
  for (const Side side : both_sides) {
    const Features& own = at.posed[row + padding].features[side];
    for (int apart = -padding; apart <= padding; ++apart) {
      // A ring has some of a pair's weight under each of the two ways to number it.
      double weight = 0;
      for (const int lap : {-1, 0, 1}) {
        const int slot = row + padding + std::min(apart, 0) + lap * span_.count;
        if ((lap == 0 || is_ring()) && slot >= 0 && slot < count_of(bands))
          weight += bands[slot][side][std::abs(apart)];
      }
      if (weight == 0) continue;
      const Features& near = at.posed[row + padding + apart].features[side];
      add_pull(own, near, weight, first_unknown(side), gradient);
      if (const std::optional<int> column = row_of(row + apart); column && *column <= row)
        add_coupling(near, own, weight, first_unknown(side), system_.block(row, *column));
    }
  }
}

void Objective::add_station(int row, const Station& station, const StationCost& cost,
                            const Hessian& caution, Vector& gradient) {
  const float share = station.moment->share;
  const float weight = row == station.index ? 1 - share : share;
  for (int i = 0; i < unknowns; ++i) gradient[i] += weight * cost.gradient[i];
  for (const auto& [index, other_weight] :
       {std::pair(station.index, 1 - share), std::pair(station.index + 1, share)}) {
    const std::optional<int> column = row_of(index);
    if (!column || *column > row || other_weight == 0) continue;
    BlockSystem::Block& block = system_.block(row, *column);
    for (int i = 0; i < unknowns; ++i) {
      for (int j = 0; j < unknowns; ++j)
        block[i][j] += weight * other_weight * (cost.hessian[i][j] + caution[i][j]);
    }
  }
}

std::vector<Vector> Objective::linearise(const Evaluation& at, const Bands& bands,
                                         const std::vector<Hessian>& cautions) {
  std::vector<Vector> gradient(span_.count);
  parallel_for(span_.count, [&](int row) {
    system_.clear(row);
    add_motion(row, at, bands, gradient[row]);
    add_station(row, stations[row], at.stations[row], cautions[row], gradient[row]);
    for (int i = 0; i < unknowns; ++i) {
      const bool may_move = problem_.options.arms[i < arm_unknowns ? Side::Left : Side::Right];
      system_.block(row, row)[i][i] += may_move ? damping * std::sqrt(stiffness) : 1e20;
    }
  });
  for (int i = span_.count; i < count_of(stations); ++i) {
    for (const int index : {stations[i].index, stations[i].index + 1}) {
      if (const std::optional<int> row = row_of(index))
        add_station(*row, stations[i], at.stations[i], cautions[i], gradient[*row]);
    }
  }
  return gradient;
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
  Evaluation current;
  Evaluation trial;
  evaluate(turns_, bands, current);
  // A step can't see the contacts that it is about to make. One that fails because of them leaves
  // their Hessian here, which damps the next step in just those frames and directions.
  std::vector<Hessian> cautions(stations.size());
  for (int taken = 0; taken < steps; ++taken) {
    std::vector<Vector> step = linearise(current, bands, cautions);
    if (!system_.solve(step)) return;
    std::vector<Turn> tried = turns_;
    const float longest_cm = take_step(step, reach_cm, tried);
    evaluate(tried, bands, trial);
    const bool better = trial.cost < current.cost;
    for (size_t i = 0; i < stations.size(); ++i) {
      blend_in(cautions[i], better ? 0.3f : 1, trial.stations[i].hessian, better ? 0 : 0.3f);
    }
    if (better) {
      turns_ = std::move(tried);
      std::swap(current, trial);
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
