#pragma once

#include "document/stage.hpp"
#include "physics/world.hpp"

namespace elbowroom {

/// Where a prop that is not loose is, with the character in this pose.
Rigid placement_of(const Prop& prop, const Humanoid& body, const ModelPose& model);

/// Exactly `from` at 0, and exactly `to` at 1.
Rigid blend(const Rigid& from, const Rigid& to, float share);

/// The props and the character's capsules as rigid bodies. Body i is prop i, and the capsules
/// follow.
class PropWorld {
 public:
  struct Start {
    Rigid frame;
    physics::Motion motion;
  };

  /// With a start for each prop. The stage is not kept.
  PropWorld(const Stage& stage, const ModelPose& model, std::span<const Start> starts,
            float step_s = physics::WorldSettings().step_s);

  [[nodiscard]] physics::World& world() { return world_; }
  [[nodiscard]] const physics::World& world() const { return world_; }

  /// Takes the capsules and the props that are held to another pose, in `steps` even steps.
  void advance(const Stage& stage, const ModelPose& model, int steps);

 private:
  physics::World world_;
  std::vector<int> colliders_;  ///< Of the capsules' bodies in turn.
};

}  // namespace elbowroom
