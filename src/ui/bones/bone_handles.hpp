#pragma once

#include "ui/workspace.hpp"

// A dot in the viewport for each bone of a character that is no humanoid.
namespace elbowroom::ui {

std::optional<int> bone_at(const Workspace& workspace, const Projection& projection, vec2 pixel);
void draw_bone_handles(const Workspace& workspace, const Projection& projection,
                       std::optional<int> hovered);

}  // namespace elbowroom::ui
