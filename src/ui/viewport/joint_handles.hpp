#pragma once

#include "render/camera.hpp"
#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// The joint whose handle is under `pixel`.
std::optional<Joint> handle_at(const Workspace& workspace, const Projection& projection,
                               vec2 pixel);

void draw_handles(const Workspace& workspace, const Projection& projection,
                  std::optional<Joint> hovered);

}  // namespace elbowroom::ui
