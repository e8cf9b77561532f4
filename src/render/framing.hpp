#pragma once

#include <span>
#include <vector>

#include "document/scene.hpp"
#include "render/renderer.hpp"

namespace elbowroom {

/// Roughly what the posed character fills.
Aabb bounds_of(const Actor& actor, const ModelPose& model);

std::vector<PlacedProp> placed_props(const PropSet& props, std::span<const Rigid> placements);

/// `bounds`, grown to take in the props near it, as far as `reach_m` from it.
Aabb with_props_near(const Aabb& bounds, std::span<const PlacedProp> props, float reach_m);

}  // namespace elbowroom
