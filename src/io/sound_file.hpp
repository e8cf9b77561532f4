#pragma once

#include <filesystem>
#include <memory>

#include "base/result.hpp"
#include "document/sound.hpp"

namespace elbowroom {

/// By how it starts, whatever its name.
bool is_sound(const std::filesystem::path& file);

/// Decodes a WAV, MP3, Ogg or FLAC file, whatever its name. More than two channels are mixed into
/// one. It may last 30 minutes, or less in proportion above 48 kHz.
Result<std::shared_ptr<const Sound>> load_sound(const std::filesystem::path& file);

}  // namespace elbowroom
