#pragma once

#include <filesystem>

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

/// The scene with that file's clip in place of its own.
Result<Scene> with_clip(Scene scene, const std::string& clip_file, const Arguments& arguments);

/// The character with the first clip.
Result<Scene> load_scene(const Arguments& arguments, const ImportOptions& options);

/// A bare clip as it came, or a project as the editor shows it.
Clip motion_given(const Scene& scene, const Arguments& arguments);

/// Two whole numbers with one of `separators` between them.
std::optional<glm::ivec2> parse_pair(std::string_view text, std::string_view separators);

/// Fails if `output` is one of the input files.
Result<> protect_inputs(const std::filesystem::path& output, const Arguments& arguments);

/// Says that the file was written, as text or as JSON.
void report_written(const Arguments& arguments);

}  // namespace elbowroom::cli
