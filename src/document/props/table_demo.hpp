#pragma once

#include "document/scene.hpp"

namespace elbowroom {

/// The built-in character at a table: it knocks over a stack, leans on the table, and drops a ball.
Scene make_table_demo(Settings settings = {});

}  // namespace elbowroom
