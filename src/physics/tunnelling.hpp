#pragma once

#include "geometry/box_tree.hpp"
#include "physics/contact.hpp"

namespace elbowroom::physics {

/// Contacts are found from the speeds at the start of a step, so a body that was struck during it
/// may have gone through something, as may one that is being crushed. This takes it back to where
/// its middle got to that thing. `statics` is over the static bodies' bounds, with an empty box for
/// each of the others.
void undo_tunnelling(std::span<BodyState> bodies, std::span<const Contact> contacts,
                     const BoxTree& statics);

}  // namespace elbowroom::physics
