#pragma once

#include "render/camera.hpp"

namespace elbowroom::ui {

/// Orbits, pans and zooms by the mouse's movement on this frame. Everything can be done with one
/// button and modifier keys, for trackpads.
void drag_camera(Camera& camera, float view_height, float subject_size);
void scroll_camera(Camera& camera, float subject_size);

}  // namespace elbowroom::ui
