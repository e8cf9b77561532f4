#include "solve/random/clearance.hpp"

#include "rig/body_parts.hpp"

namespace elbowroom {
namespace {

/// Thighs that touch in the T-pose, each other or a belly, can't move at all unless they give.
constexpr float flesh_gives_m = 0.015f;

bool is_leg(Joint joint) { return limb_of(joint) && !is_arm(*limb_of(joint)); }

}  // namespace

Clearance::Clearance(const Character& character, const ColliderSet& colliders, CollisionMode mode)
    : body_(character.humanoid), colliders_(colliders), soles_(character) {
  const std::vector<Capsule> standing = placed(body_.reference_model);
  const auto counts = [&](int index) {
    return colliders[index].used_in(mode) || colliders[index].used_in(CollisionMode::WholeArm);
  };
  for (int a = 0; a < colliders.size(); ++a) {
    for (int b = 0; b < colliders.size(); ++b) {
      const Joint own = colliders[a].part;
      const Joint other = colliders[b].part;
      if (!counts(a) || !counts(b) || limb_of(own) == limb_of(other)) continue;
      const float standing_m = overlap(standing[a], standing[b]).depth;
      const bool is_hip_joint = on(Side::Left, own) == Joint::LeftUpLeg && other == Joint::Hips;
      if (const std::optional<Side> side = arm_of(own)) {
        arm_pairs_[*side].push_back({a, b, standing_m});
      } else if (is_leg(own) && !arm_of(other) && !is_hip_joint) {
        leg_pairs_.push_back({a, b, standing_m > 0 ? standing_m + flesh_gives_m * body_.scale : 0});
      }
    }
  }
}

float Clearance::arm_depth_m(const ModelPose& model, Side side, float margin_m) const {
  return depth_m(arm_pairs_[side], model, margin_m);
}

float Clearance::leg_depth_m(const ModelPose& model) const { return depth_m(leg_pairs_, model, 0); }

std::vector<Capsule> Clearance::placed(const ModelPose& model) const {
  std::vector<Capsule> capsules;
  capsules.reserve(colliders_.all().size());
  for (const Collider& collider : colliders_.all()) {
    capsules.push_back(place(collider, body_, model));
  }
  return capsules;
}

float Clearance::depth_m(const std::vector<Pair>& pairs, const ModelPose& model,
                         float margin_m) const {
  const std::vector<Capsule> capsules = placed(model);
  const float gap_m = margin_m * body_.scale;
  float deepest_m = 0;
  for (const auto& [a, b, allowed_m] : pairs) {
    if (!capsules[a].bounds().expanded(gap_m).overlaps(capsules[b].bounds())) continue;
    const float depth_m = overlap(capsules[a], capsules[b]).depth - std::max(allowed_m, -gap_m);
    deepest_m = std::max(deepest_m, depth_m);
  }
  return deepest_m / body_.scale;
}

}  // namespace elbowroom
