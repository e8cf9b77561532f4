#pragma once

#include "solve/approach.hpp"
#include "solve/skin/posed_skin.hpp"
#include "solve/solids.hpp"

namespace elbowroom {

/// A point that an arm carries, in or near a solid, or a point of a held prop in or near the trunk.
struct SolidTouch {
  Link link = Link::Hand;
  vec3 point{0};
  vec3 normal{0};        ///< The way out, or away.
  float distance_m = 0;  ///< Negative inside.
  int index = -1;        ///< Among the arm's points, if it is one of them.
  const Solid* held = nullptr;
  const Solid* against = nullptr;  ///< Null for the trunk.
  Joint part = Joint::Hips;        ///< Of the trunk, or what holds `against`.
};

/// A character's skin in one pose, among its surroundings.
class AmongSolids {
 public:
  /// `skin` must be in `pose`, and stay so.
  AmongSolids(PosedSkin& skin, const ModelPose& pose, const SurroundingsAt& surroundings);

  /// Each of `points` that is inside a solid or within `margin_m` of it, and each bone that runs
  /// through one. With `radii_m` they are the centres of balls, and the distances those of the
  /// balls.
  [[nodiscard]] std::vector<SolidTouch> of_arm(Side side, const SkinPoints& points,
                                               std::span<const float> radii_m, float margin_m);
  /// The same for what the arm holds, against the trunk too. The other arm's skin is for `of_arm`.
  [[nodiscard]] std::vector<SolidTouch> of_held(Side side, float margin_m);

 private:
  PosedSkin& skin_;
  std::vector<Solid> solids_;
  SideMap<ArmBones> bones_;
};

}  // namespace elbowroom
