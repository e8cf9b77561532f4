#pragma once

#include "geometry/polygon.hpp"
#include "ui/viewport/handle.hpp"

namespace elbowroom::ui {

std::optional<Handle> handle_at(const Workspace& workspace, const Projection& projection,
                                vec2 pixel);

/// The dots of the joints that have one just now.
std::vector<std::pair<Joint, Circle>> joint_circles(const Workspace& workspace,
                                                    const Projection& projection);

/// A dot for a joint or bone, a square for a hand or foot under IK, a diamond for a pole, and a
/// ring for the look-at.
void draw_handles(const Workspace& workspace, const Projection& projection,
                  std::optional<Handle> hovered);

}  // namespace elbowroom::ui
