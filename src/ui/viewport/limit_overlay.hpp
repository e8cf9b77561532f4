#pragma once

#include "render/camera.hpp"
#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// The joint's cone or arcs, lit where the joint is at its limit.
void draw_limits(const Workspace& workspace, const Projection& projection, Joint joint);

}  // namespace elbowroom::ui
