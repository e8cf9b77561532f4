#include "solve/fix/station_cost.hpp"

#include <algorithm>

#include "geometry/rotation.hpp"

namespace elbowroom::fixing {
namespace {

/// Depths and stretches past these cost no more for each centimetre.
constexpr float deep_cm = 2;
constexpr float stretched_cm = 3;
/// A tie is content within this.
constexpr float tie_slack_cm = 0.5f;
/// A resting hand holds on with its full weight only once contacts are this stiff, or it would win.
constexpr float stiffness_for_ties = 10;
/// More than this reads as a shrug that the actor never gave.
constexpr float most_shrug_deg = 15;

class Terms {
 public:
  Terms(const SideMap<TurnedArm>& arms, float stiffness) : arms_(arms), stiffness_(stiffness) {}

  StationCost sum;

  void add_touch(const Touch& touch, float clearance_cm, float weight) {
    // A clearance would keep hands from ever meeting.
    const bool hands = touch.link == Link::Hand && touch.other_link == Link::Hand;
    const float gap_cm =
        touch.gap_cm(arms_) - (hands ? std::min(clearance_cm, default_clearance_cm) : clearance_cm);
    const bool is_tie = touch.tie > 0;
    const float residual = is_tie ? std::max(gap_cm - tie_slack_cm, 0.0f) : std::min(gap_cm, 0.0f);
    if (residual == 0) return;

    const vec3 point = arms_[touch.side].frame(touch.link).to_model(touch.point);
    vec3 normal = touch.normal;
    Gradient row{};
    if (touch.other_link) {
      normal = arms_[other(touch.side)].frame(*touch.other_link).rotation * normal;
      add_velocities(other(touch.side), *touch.other_link, point, -normal, row);
    }
    add_velocities(touch.side, touch.link, point, normal, row);
    if (is_tie) {
      add(residual, row,
          weight * touch.tie *
              (touch.other_link ? stiffness_ : std::min(stiffness_ / stiffness_for_ties, 1.0f)),
          stretched_cm);
    } else {
      add(residual, row, weight * touch.firmness * stiffness_, deep_cm);
    }
  }

  void add_limits(Side side, const ArmRest& rest, const ArmTurn& turn) {
    const float weight = 1000 * (10 + stiffness_);
    const vec2 shrug(turn[0], turn[1]);
    if (const float excess = length(shrug) - glm::radians(most_shrug_deg); excess > 0) {
      Gradient row{};
      for (int i = 0; i < 2; ++i) row[first_unknown(side) + i] = normalize(shrug)[i];
      add(excess, row, weight);
    }
    const TurnedArm& arm = arms_[side];
    for (int link = rest.has_clavicle ? 0 : 1; link < link_count; ++link) {
      const quat rotation = arm.rotation(link);
      const quat legal = limit_rotation(rest.joints[link], rest.limits[link], rotation);
      if (legal == rotation) continue;
      const vec3 excess = arm.frame(static_cast<Link>(link)).rotation *
                          rotation_vector(conjugate(legal) * rotation);
      Gradient row{};
      for (int i = link == 0 ? 0 : unknowns_through[link - 1]; i < unknowns_through[link]; ++i) {
        row[first_unknown(side) + i] = dot(direction_or(excess, vec3(0)), arm.axis(i));
      }
      add(length(excess), row, weight);
    }
  }

  /// Hands that are near each other keep their places against each other, and so move as one.
  void add_togetherness(const Moment& moment) {
    constexpr int middle = marker_count - 1;
    const vec3 was = moment.markers[Side::Left][middle] - moment.markers[Side::Right][middle];
    const float weight = 2 * (1 - glm::smoothstep(10.0f, 30.0f, length(was)));
    if (weight <= 0) return;
    const vec3 left = arms_[Side::Left].marker(middle);
    const vec3 right = arms_[Side::Right].marker(middle);
    for (const vec3 axis : {x_axis, y_axis, z_axis}) {
      Gradient row{};
      add_velocities(Side::Left, Link::Hand, left, axis, row);
      add_velocities(Side::Right, Link::Hand, right, -axis, row);
      add(dot(left - right - was, axis), row, weight);
    }
  }

 private:
  void add_velocities(Side side, Link link, vec3 point, vec3 along, Gradient& row) const {
    for (int i = 0; i < unknowns_through[static_cast<size_t>(link)]; ++i) {
      row[first_unknown(side) + i] += dot(along, arms_[side].velocity(i, point));
    }
  }

  /// Adds weight · residual² up to `linear_from`, and a straight line beyond: what can't be
  /// mended shouldn't tear the rest apart.
  void add(float residual, const Gradient& row, float weight, float linear_from = infinity) {
    const float amount = std::abs(residual);
    sum.cost += weight * (amount <= linear_from ? squared(amount)
                                                : linear_from * (2 * amount - linear_from));
    if (amount > linear_from) weight *= linear_from / amount;
    for (int i = 0; i < unknowns; ++i) {
      if (row[i] == 0) continue;
      sum.gradient[i] += weight * residual * row[i];
      for (int j = 0; j < unknowns; ++j) sum.hessian[i][j] += weight * row[i] * row[j];
    }
  }

  const SideMap<TurnedArm>& arms_;
  float stiffness_;
};

}  // namespace

StationCost station_cost(const Station& station, const Turn& turn, const SideMap<TurnedArm>& arms,
                         float stiffness, float clearance_cm) {
  Terms terms(arms, stiffness);
  // Between two frames a player blends the fixed poses, which is not quite blending the turns.
  const float spare_cm = station.moment->share > 0 ? 1.5f : 0;
  for (const Touch& touch : station.touches) {
    if (touch.tie == 0 || spare_cm == 0)
      terms.add_touch(touch, clearance_cm + spare_cm, station.weight);
  }
  if (station.moment->share == 0) {
    terms.add_togetherness(*station.moment);
    for (const Side side : both_sides)
      terms.add_limits(side, station.moment->arms[side], turn[side]);
  }
  return terms.sum;
}

}  // namespace elbowroom::fixing
