#pragma once

#include <span>

#include "document/props/prop.hpp"
#include "io/export/scene.hpp"

namespace elbowroom::exporting {

Result<> validate_props(std::span<const PropMotion> props, const Clip& clip);

/// Each gets a name that nothing else in the scene has.
void add_props(std::span<const PropMotion> props, Scene& scene);

/// Moves the props as the hips were moved when `travelling` was made into the scene's clip.
void remove_travel_from_props(const Clip& travelling, Scene& scene);

}  // namespace elbowroom::exporting
