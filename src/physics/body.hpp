#pragma once

#include <vector>

#include "geometry/convex.hpp"

namespace elbowroom::physics {

enum class Motion : uint8_t {
  Static,     ///< Never moves.
  Kinematic,  ///< Goes where `World::move` says. It pushes, and is never pushed.
  Dynamic,    ///< Falls and is pushed.
};

struct Body {
  std::vector<Convex> shapes;  ///< In `frame`. The mass is spread evenly through them.
  Rigid frame;
  Motion motion = Motion::Dynamic;
  float mass_kg = 1;
  /// The share of its speed that a bounce gives back, from 0 to 1. The higher of two bodies'
  /// counts.
  float restitution = 0;
  /// The geometric mean of two bodies' counts.
  float friction = 0.6f;
  vec3 velocity{0};  ///< Of the centre of mass, in m/s.
  vec3 spin{0};      ///< About the world's axes, in rad/s.
};

/// Says what is wrong with a body's shapes, frame, mass, surface or speed.
Result<> validate(const Body& body);

struct WorldSettings {
  float step_s = 1.0f / 120;
  vec3 gravity{0, -9.81f, 0};
  std::optional<float> floor_height = 0.0f;  ///< Without one, there is no floor.
  float floor_friction = 0.6f;
};

}  // namespace elbowroom::physics
