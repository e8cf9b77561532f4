#pragma once

#include <filesystem>
#include <future>

#include "cli/commands.hpp"
#include "document/stage.hpp"
#include "io/scene_loader.hpp"

namespace elbowroom::cli {

/// The character or project that the arguments name, with its own clip if they name no other.
Result<Scene> load_character(const Arguments& arguments, ImportOptions options);
/// The same, for commands that can do nothing with any other character.
Result<Scene> load_humanoid(const Arguments& arguments, const ImportOptions& options);

/// Those of `--settings`, if it is given.
Result<std::optional<Settings>> given_settings(const Arguments& arguments);

/// The clips that the arguments name. Each is read while the character, or the clip before, is
/// busy.
class ClipFiles {
 public:
  explicit ClipFiles(const Arguments& arguments);

  /// The scene with the next file's clip in place of its own.
  Result<Scene> next(Scene scene);

 private:
  void read_ahead(const CorrectedRigs& rigs);

  const Arguments& arguments_;
  size_t started_ = 0;
  std::future<Result<Source>> coming_;
};

/// The character with the first clip.
Result<Scene> load_scene(const Arguments& arguments, const ImportOptions& options);

/// A bare clip as it came, or a project as the editor shows it.
Clip motion_given(const Scene& scene, const Arguments& arguments);

/// Two whole numbers with one of `separators` between them.
std::optional<glm::ivec2> parse_pair(std::string_view text, std::string_view separators);

/// The frames that `--range` gives, which may go past the clip's end.
Result<FrameRange> parse_range(std::string_view text);

/// The arguments don't name the textures beside a model, so those are known by their contents.
bool is_texture_of(const Model& model, const std::filesystem::path& file);

/// Fails if `output` is one of the input files.
Result<> protect_inputs(const std::filesystem::path& output, const Arguments& arguments);

/// Says that the file was written, as text or as JSON.
void report_written(const Arguments& arguments);

}  // namespace elbowroom::cli
