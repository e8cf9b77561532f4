#pragma once

#include "ui/viewport/handle.hpp"

namespace elbowroom::ui {

std::optional<Handle> handle_at(const Workspace& workspace, const Projection& projection,
                                vec2 pixel);

/// A dot for a joint, a square for a hand or foot under IK, a diamond for a pole, and a ring for
/// the look-at.
void draw_handles(const Workspace& workspace, const Projection& projection,
                  std::optional<Handle> hovered);

}  // namespace elbowroom::ui
