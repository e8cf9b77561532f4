#pragma once

#include "solve/skin/welded_skin.hpp"

namespace elbowroom {

/// Marks the weapons, shields and such that are skinned to a hand or forearm: separate, rigid
/// pieces that don't enclose the arm and reach well beyond the hand.
void mark_held_things(const Humanoid& body, WeldedSkin& skin);

}  // namespace elbowroom
