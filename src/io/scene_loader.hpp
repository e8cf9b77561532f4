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

/// A humanoid file, which can serve as a character, as clips, or as both.
struct Source {
  std::filesystem::path file;
  Character character;
  std::vector<std::shared_ptr<const Take>> takes;
  std::vector<std::string> warnings;  ///< Each starts with the file's name.
};

Result<Source> load_source(const std::filesystem::path& file, const ImportOptions& options = {});

/// The take with that name, or with none given, the first that moves. Null if there are no takes.
Result<std::shared_ptr<const Take>> choose_take(const Source& source, std::string_view name = {});

/// Opens files as the editor does. The first with a skin becomes the character, and the others'
/// takes become clips. Moving clips that `scene` had stay, and play on the new character.
struct Opened {
  Scene scene;
  std::vector<std::string> warnings;
};
Result<Opened> open_files(Scene scene, const std::vector<std::filesystem::path>& files,
                          bool only_clips = false);

/// Gives `scene` the character and clips of `opened`, and keeps its own layers, which may have been
/// edited while the files loaded.
void take_over_files(const Scene& opened, Scene& scene);

/// False if it has a fix that was made for a clip of another length.
bool fix_fits(const SceneClip& clip);

}  // namespace elbowroom
