#pragma once

#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// Something in the viewport that can be clicked and dragged.
struct Handle {
  Joint joint;  ///< A pole's is the hand or foot, and the look-at's is the head.
  Grip grip = Grip::Joint;

  bool operator==(const Handle&) const = default;
};

std::optional<Handle> selected_handle(const Workspace& workspace);
Words name_of(const Handle& handle);

/// Where it is in the pose on screen. None for a pole or look-at that isn't in use.
std::optional<vec3> position_of(const Workspace& workspace, const Handle& handle);

}  // namespace elbowroom::ui
