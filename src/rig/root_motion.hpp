#pragma once

#include "rig/character.hpp"

namespace elbowroom {

/// The clip without the hips' travel over the ground. Their sway and bounce stay, and they end over
/// the spot where they began, so a loop still loops.
Clip in_place(const Clip& clip, const Character& character);

}  // namespace elbowroom
