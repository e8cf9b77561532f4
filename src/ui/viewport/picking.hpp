#pragma once

#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// The prop that a ray meets, unless the character is in front of it.
std::optional<int> prop_at(const Workspace& workspace, const Ray& ray);

/// Selects the handle, prop, capsule or part of the body that is under a pixel, or nothing.
void select_at(Workspace& workspace, const Projection& projection, vec2 pixel);

}  // namespace elbowroom::ui
