#pragma once

#include "document/document.hpp"

namespace elbowroom {

/// Keys keep their times as nearly as whole frames allow, and a clip is resampled.
Command set_frame_rate(float fps);

/// Of the animation that has no clip under it. Keys beyond the end stay, unplayed.
Command set_length(int frames);

Command set_music(std::string label, Music music);

}  // namespace elbowroom
