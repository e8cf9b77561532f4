#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "document/scene.hpp"
#include "io/import/import.hpp"

namespace elbowroom {

/// What stands for the built-in character wherever a file can.
inline constexpr std::string_view builtin_name = "builtin";

/// A file with a skeleton, which can serve as a character, as clips, or as both.
struct Source {
  std::filesystem::path file;
  Character character;
  std::vector<std::shared_ptr<const Take>> takes;
  std::vector<std::string> warnings;  ///< Each starts with the file's name.
};

Result<Source> load_source(const std::filesystem::path& file, const ImportOptions& options = {});

/// The take with that name, or with none given, the first that moves. Null if there are no takes.
Result<std::shared_ptr<const Take>> choose_take(const Source& source, std::string_view name = {});

}  // namespace elbowroom
