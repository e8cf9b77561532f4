#pragma once

#include "document/scene.hpp"
#include "document/view.hpp"

namespace elbowroom {

inline constexpr CameraPlace table_demo_camera{{0, 0.95f, 0.4f}, 4.1f, -24, 22};

/// The built-in character at a table: it knocks over a stack, leans on the table, and drops a ball.
Scene make_table_demo(Settings settings = {});

}  // namespace elbowroom
