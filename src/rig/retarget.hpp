#pragma once

#include "rig/character.hpp"

namespace elbowroom {

/// Plays a clip of `source` on `target`. Each joint turns from its T-pose, in model space, as the
/// source's does; the hips' path is scaled to the target's legs, and the feet stay on the ground.
Clip retarget(const Clip& clip, const Character& source, const Character& target);

}  // namespace elbowroom
