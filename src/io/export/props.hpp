#pragma once

#include <span>

#include "document/props/prop.hpp"
#include "io/export/scene.hpp"

namespace elbowroom::exporting {

Result<> validate_props(std::span<const PropMotion> props, const Clip& clip);

/// Each gets a name that nothing else in the scene has.
void add_props(std::span<const PropMotion> props, Scene& scene);

/// For each frame, how far the hips have moved from one clip to the other.
std::vector<vec3> hips_shifts(const Character& character, const Clip& from, const Clip& to);
/// By a shift for each frame, or by none.
void shift_props(std::span<const vec3> shifts, Scene& scene);

}  // namespace elbowroom::exporting
