#pragma once

#include <memory>

#include "rig/character.hpp"

namespace elbowroom {

// Models that are 1 m across and centred on the origin, with one plain material.

std::shared_ptr<const Model> unit_box();
/// Along y. With a `height` of 1, it is a sphere.
std::shared_ptr<const Model> unit_capsule(float height);

}  // namespace elbowroom
