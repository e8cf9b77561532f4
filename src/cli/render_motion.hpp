#pragma once

#include "cli/commands.hpp"

namespace elbowroom::cli {

/// Writes many frames, seen by one camera, as the sequence, sheet or video that is asked for.
Result<> render_motion(const Arguments& arguments, glm::ivec2 size);

}  // namespace elbowroom::cli
