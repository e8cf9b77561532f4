#pragma once

#include <random>

#include "geometry/vector.hpp"

namespace elbowroom::test {

/// Seeded random values, the same with every standard library, which its distributions are not.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  float between(float min, float max) {
    return min + (max - min) * static_cast<float>(engine_() >> 8U) / (1U << 24U);
  }
  bool chance(float probability) { return between(0, 1) < probability; }
  vec3 in_cube(float half_side) {
    return {between(-half_side, half_side), between(-half_side, half_side),
            between(-half_side, half_side)};
  }
  vec3 direction() { return direction_or(in_cube(1), z_axis); }
  quat rotation() {
    const float w = between(-1, 1);
    return normalize(quat(w, in_cube(1)));
  }

 private:
  std::mt19937 engine_;
};

}  // namespace elbowroom::test
