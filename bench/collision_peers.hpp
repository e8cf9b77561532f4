#pragma once

#include <functional>

#include "geometry/convex.hpp"
#include "physics/body.hpp"

// The same work for FCL and Bullet. Each function sets its library up, and returns the part to
// time.
namespace elbowroom::bench {

/// Writes the distance between shapes i and i + 1, for each i. They are all capsules or all hulls.
using Distances = std::function<void(std::span<float>)>;
Distances fcl_distances(std::span<const Convex> shapes, bool own_gjk);
Distances bullet_distances(std::span<const Convex> shapes);

/// Moves every box to its new place, and appends the pairs that overlap.
using BroadPhase = std::function<void(std::span<const Aabb>, std::vector<std::pair<int, int>>&)>;
BroadPhase fcl_broad_phase(std::span<const Aabb> boxes);
BroadPhase bullet_tree(std::span<const Aabb> boxes);
BroadPhase bullet_sweep(std::span<const Aabb> boxes);

/// Takes one step, and returns the dynamic bodies' mean height. Each body has one shape.
using Stepper = std::function<float()>;
Stepper bullet_world(std::span<const physics::Body> bodies, const physics::WorldSettings& settings);

}  // namespace elbowroom::bench
