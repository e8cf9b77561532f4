#include "cli/project_input.hpp"

#include "cli/console.hpp"
#include "document/describe_work.hpp"
#include "io/files.hpp"
#include "io/project/project_file.hpp"
#include "io/project/references.hpp"

namespace elbowroom::cli {
namespace {

/// By the name that the editor lists, or else by the take's own.
Result<int> clip_named(const Scene& scene, const Arguments& arguments) {
  std::vector<std::string> labels;
  std::optional<int> by_take;
  for (const SceneClip& clip : scene.clips) {
    if (clip.take->label == arguments.take) return count_of(labels);
    if (clip.take->clip.name == arguments.take && !by_take) by_take = count_of(labels);
    labels.push_back(clip.take->label);
  }
  if (by_take) return *by_take;
  return fail("{}: it has no clip '{}'; it has {}", arguments.character, arguments.take,
              labels.empty() ? "none" : "'" + joined(labels, "', '") + "'");
}

}  // namespace

void note_project(Arguments& arguments) {
  const std::filesystem::path file = to_path(arguments.character);
  arguments.is_project = is_project(file);
  if (!arguments.is_project || arguments.output.empty()) return;
  if (const Result<ProjectDraft> draft = read_project(file))
    arguments.project_files = files_of(*draft);
}

Result<LoadedProject> open_project(const Arguments& arguments, const ImportOptions& options) {
  Result<ProjectDraft> draft = read_project(to_path(arguments.character));
  if (!draft) return fail(draft);
  const std::filesystem::path& music = draft->project.scene.music.file;
  if (std::error_code ignored; !music.empty() && !exists(music, ignored)) {
    draft->warnings.push_back(to_text(music) + ": the project's music is missing");
  }
  return load_project(std::move(*draft), options);
}

Result<Scene> load_project_scene(const Arguments& arguments, const ImportOptions& options) {
  Result<LoadedProject> loaded = open_project(arguments, options);
  if (!loaded) return fail(loaded);
  print_warnings(loaded->warnings);
  Scene& scene = loaded->project.scene;
  if (arguments.wants_own_clip() && !arguments.take.empty()) {
    const Result<int> named = clip_named(scene, arguments);
    if (!named) return fail(named);
    scene.active_clip = *named;
  }
  if (arguments.wants_own_clip() && scene.active_clip &&
      !scene.clips[*scene.active_clip].can_play) {
    const Take& take = *scene.clips[*scene.active_clip].take;
    return fail("{}: its clip '{}': {}", arguments.character, take.label,
                why_it_cannot_play(take, scene.character()));
  }
  for (const auto& [index, error] : loaded->absent_clips) {
    if (arguments.wants_own_clip() && scene.active_clip == index) {
      return fail("{}: its clip can't be opened: {}", arguments.character, error.message);
    }
    print_warnings({{error.message}});
  }
  return std::move(scene);
}

void warn_of_unkeyed_poses(const Scene& scene) {
  if (const auto warning = unkeyed_warning(scene)) print_warnings({{*warning}});
}

}  // namespace elbowroom::cli
