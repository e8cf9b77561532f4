#pragma once

#include <cstdint>
#include <filesystem>

#include "base/result.hpp"
#include "rig/character.hpp"

namespace elbowroom {

enum class ExportFormat : uint8_t { Glb, Fbx, Bvh };

struct ExportOptions {
  bool clip_only = false;
  bool in_place = false;
};

/// From the extension, in any letter case; the error lists the valid ones.
Result<ExportFormat> export_format_of(const std::filesystem::path& file);

/// Writes through a temporary file (io/files.hpp). A clip of one frame is a pose.
Result<> export_file(const std::filesystem::path& file, const Character& character,
                     const Clip& clip, const ExportOptions& options = {});

}  // namespace elbowroom
