#pragma once

#include "rig/character.hpp"

namespace elbowroom {

/// Factors on the built-in character's proportions, which give the tests bodies of many shapes.
struct BodyShape {
  float belly = 1;
  float head = 1;
  float arm_length = 1;
  float skirt = 0;  ///< 0 is none, and 1 a flared knee-length robe.
};

/// Rests in an exact T-pose, about 1.75 m tall, soles on y = 0, facing +Z.
Character make_builtin_character(const BodyShape& shape = {});

/// A looping tutting routine for any character.
Clip make_demo_clip(const Character& character);

}  // namespace elbowroom
