#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/import/file_format.hpp"
#include "rig/character.hpp"

namespace elbowroom {

struct ImportOptions {
  bool read_textures = true;
  bool decode_textures = false;  ///< Only drawing needs their pixels.
};

struct Imported {
  FileFormat format = FileFormat::Fbx;
  Model model;
  std::vector<Clip> takes;  ///< Empty takes are left out.
  std::vector<std::string> warnings;
};

/// Reads a file with a skeleton into metres, Y up and facing +Z. Errors start with its name.
Result<Imported> import_file(const std::filesystem::path& file, const ImportOptions& options = {});

}  // namespace elbowroom
