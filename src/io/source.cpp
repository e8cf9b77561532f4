#include "io/source.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "io/project/project_file.hpp"
#include "rig/builtin/builtin.hpp"
#include "rig/t_pose.hpp"

namespace elbowroom {
namespace {

namespace fs = std::filesystem;

/// Blender puts "Armature|" before each take's name, which tells nothing unless there are several.
std::string label_of(const Clip& clip, const std::vector<Clip>& all) {
  const auto own_part = [](const Clip& any) { return any.name.substr(any.name.find('|') + 1); };
  const std::string own = own_part(clip);
  return own.empty() || std::ranges::count(all, own, own_part) > 1 ? clip.name : own;
}

void add_takes(std::vector<Clip> clips, Source& source) {
  Character& character = source.character;
  for (Clip& clip : clips) {
    if (character.rewiring)
      clip = character.rewiring->from_file(character.skeleton, std::move(clip));
  }
  if (character.is_humanoid() && character.meshes.empty())
    align_elbows(character.skeleton, clips, character.humanoid);

  // A take outlives its file's character in a scene, and needn't keep the skin alive.
  const auto performer = std::make_shared<const Character>(without_skin(character));
  std::vector<std::string> labels;
  labels.reserve(clips.size());
  for (const Clip& clip : clips) {
    // Mixamo calls every take "mixamo.com", so the file's name says more.
    labels.push_back(clips.size() == 1 && !source.file.empty() ? character.name
                                                               : label_of(clip, clips));
  }
  for (size_t i = 0; i < clips.size(); ++i) {
    source.takes.push_back(std::make_shared<const Take>(std::move(labels[i]), source.file,
                                                        performer, std::move(clips[i])));
  }
}

}  // namespace

Result<Source> load_source(const fs::path& file, const ImportOptions& options) {
  if (file == builtin_name) {
    Source source{.character = make_builtin_character()};
    add_takes({make_demo_clip(source.character)}, source);
    return source;
  }
  if (is_project(file)) return fail_on(file, tr("this is a project, and can't serve as a clip"));
  Result<Imported> imported = import_file(file, options);
  if (!imported) return fail(imported);
  Result<Character> character =
      make_character(std::move(imported->model), std::move(imported->mapping));
  if (!character) return fail_on(file, character.error().message);
  Source source{.file = file, .character = std::move(*character)};
  add_takes(std::move(imported->takes), source);
  imported->warnings.append_range(doubts_about(source.character));
  for (const std::string& warning : imported->warnings) {
    source.warnings.push_back(to_text(file.filename()) + ": " + warning);
  }
  return source;
}

Result<std::shared_ptr<const Take>> choose_take(const Source& source, std::string_view name) {
  std::vector<std::string> names;
  for (const auto& take : source.takes) {
    if (name.empty() ? !take->clip.is_still() : take->clip.name == name) return take;
    names.push_back(take->clip.name);
  }
  for (const auto& take : source.takes) {
    if (source.takes.size() > 1 && take->label == name) return take;
  }
  if (name.empty()) return source.takes.empty() ? nullptr : source.takes.front();
  return fail_on(source.file.empty() ? builtin_name : source.file,
                 names.empty()
                     ? tr("it has no take '{}'; it has none", name)
                     : tr("it has no take '{}'; it has '{}'", name, joined(names, "', '")));
}

}  // namespace elbowroom
