#include "solve/detour.hpp"

#include "geometry/rotation.hpp"
#include "rig/body_parts.hpp"

namespace elbowroom {
namespace {

using Turns = std::array<vec4, 2>;

// Depths are in metres on a person of 1.75 m.
constexpr float clear_m = 0.005f;
/// The live pass makes an arm this deep glide over the body.
constexpr float shallow_m = 0.02f;
/// What a radian of detour costs, against being `shallow_m` deep all the way.
constexpr float turn_cost = 0.2f;

/// Two Bézier bumps, which are nothing at the ends and together 1 in the middle.
vec4 turn_at(const Turns& turns, float progress) {
  return glm::mix(turns[0], turns[1], progress) * (4 * progress * (1 - progress));
}

/// An arm's rotations, and the limits that they have to keep.
struct Arm {
  Arm(const PoseSpace& space, const LimitTable& table, Side side, const Pose& pose)
      : joints{on(side, Joint::LeftArm), on(side, Joint::LeftForeArm)} {
    for (int i = 0; i < 2; ++i) {
      rotations[i] = space.rotation(pose, joints[i]);
      limits[i] = widened_to(joints[i], table[joints[i]], rotations[i]);
    }
    elbow_deg = to_bounded(joints[1], limits[1], rotations[1]);
  }

  [[nodiscard]] ArmChain::Rotations turned(vec4 turn) const {
    const vec3 bent_deg = elbow_deg + z_axis * glm::degrees(turn.w);
    return {limit_rotation(joints[0], limits[0], from_rotation_vector(vec3(turn)) * rotations[0]),
            from_bounded(joints[1], clamp_bounded(joints[1], limits[1], bent_deg))};
  }

  std::array<Joint, 2> joints;
  ArmChain::Rotations rotations{};
  std::array<JointLimits, 2> limits;
  vec3 elbow_deg;
};

/// A waypoint, ready to be tried with many turns.
class Trial {
 public:
  Trial(const LivePass& pass, Side side, const Waypoint& waypoint)
      : colliders_(&pass.colliders),
        scale_(pass.space.humanoid().scale),
        progress_(waypoint.progress),
        arm_(pass.space, pass.limits, side, waypoint.pose),
        chain_(pass.space, pass.limits, side, waypoint.pose, waypoint.model) {
    for (int index = 0; index < pass.colliders.size(); ++index) {
      const Collider& collider = pass.colliders[index];
      if (!collider.used_in(pass.settings.mode) || arm_of(collider.part) == other(side)) continue;
      const Capsule capsule = place(collider, pass.space.humanoid(), waypoint.model);
      if (!arm_of(collider.part)) {
        obstacles_.push_back({index, capsule, capsule.bounds()});
        continue;
      }
      const auto link = collider.part == arm_.joints[0] ? ArmChain::Upper : ArmChain::Fore;
      const Rigid& frame = chain_.frame(link);
      movers_.push_back(
          {index, link, {frame.to_local(capsule.a), frame.to_local(capsule.b), capsule.radius}});
    }
  }

  float depth_m(const Turns& turns) {
    chain_.set_rotations(arm_.turned(turn_at(turns, progress_)));
    float deepest = 0;
    for (const Mover& mover : movers_) {
      const Rigid& frame = chain_.frame(mover.link);
      const Capsule capsule{frame.to_model(mover.local.a), frame.to_model(mover.local.b),
                            mover.local.radius};
      const Aabb bounds = capsule.bounds();
      for (const Obstacle& obstacle : obstacles_) {
        if (!bounds.overlaps(obstacle.bounds)) continue;
        deepest = std::max(deepest, overlap(capsule, obstacle.capsule).depth -
                                        colliders_->allowance_m(mover.index, obstacle.index));
      }
    }
    return deepest / scale_;
  }

 private:
  struct Mover {
    int index;
    ArmChain::Link link;
    Capsule local;
  };
  struct Obstacle {
    int index;
    Capsule capsule;
    Aabb bounds;
  };

  const ColliderSet* colliders_;
  float scale_;
  float progress_;
  Arm arm_;
  ArmChain chain_;
  std::vector<Mover> movers_;
  std::vector<Obstacle> obstacles_;
};

class Search {
 public:
  /// With the deepest trials first, most candidates are given up after one or two.
  explicit Search(std::vector<Trial*> trials) : trials_(std::move(trials)) { offer({}); }

  /// Every way out is tried coarsely, since following the depth alone would tear the path in two.
  void survey() {
    for (const float angle : {0.4f, 0.8f, 1.3f}) {
      for (int corner = 0; corner < 27; ++corner) {
        const glm::ivec3 way = glm::ivec3(corner, corner / 3, corner / 9) % 3 - 1;
        for (const float bend : {0.0f, -1.0f, 1.0f}) {
          const vec4 turn = vec4(direction_or(way, vec3(0)), bend) * angle;
          offer({turn, turn});
        }
      }
    }
  }

  void refine() {
    for (const float step : {0.4f, 0.4f, 0.2f, 0.2f, 0.1f}) {
      for (int unknown = 0; unknown < 8; ++unknown) {
        for (const float change : {step, -step}) {
          Turns turns = best_;
          turns[unknown / 4][unknown % 4] += change;
          if (offer(turns)) break;
        }
      }
    }
  }

  [[nodiscard]] const Turns& best() const { return best_; }

 private:
  bool offer(const Turns& turns) {
    float cost = turn_cost * (dot(turns[0], turns[0]) + dot(turns[1], turns[1])) / 2;
    for (Trial* trial : trials_) {
      if (cost >= least_cost_) return false;
      cost += squared(trial->depth_m(turns) / shallow_m) / static_cast<float>(trials_.size());
    }
    if (cost >= least_cost_) return false;
    least_cost_ = cost;
    best_ = turns;
    return true;
  }

  std::vector<Trial*> trials_;
  Turns best_{};
  float least_cost_ = infinity;
};

}  // namespace

bool Detour::apply(const PoseSpace& space, const LimitTable& limits, Side side, float progress,
                   Pose& pose) const {
  const vec4 turn = turn_at(turns, progress);
  if (turn == vec4(0)) return false;
  const Arm arm(space, limits, side, pose);
  const ArmChain::Rotations turned = arm.turned(turn);
  for (int i = 0; i < 2; ++i) space.set_rotation(pose, arm.joints[i], turned[i]);
  return true;
}

Detour plan_detour(const LivePass& pass, Side side, std::span<const Waypoint> way) {
  std::vector<Trial> trials;
  std::vector<float> depths_m;
  for (const Waypoint& waypoint : way) {
    depths_m.push_back(trials.emplace_back(pass, side, waypoint).depth_m({}));
  }
  const float at_ends_m = std::max(depths_m.front(), depths_m.back());
  Detour detour{.ends_are_clear = at_ends_m < clear_m};
  if (std::ranges::max(depths_m) < at_ends_m + shallow_m) return detour;

  std::vector<Trial*> between;
  for (Trial& trial : std::span(trials).subspan(1, trials.size() - 2)) between.push_back(&trial);
  std::ranges::stable_sort(between, std::greater(),
                           [&](const Trial* trial) { return depths_m[trial - trials.data()]; });
  Search search(std::move(between));
  search.survey();
  search.refine();
  detour.turns = search.best();
  return detour;
}

}  // namespace elbowroom
