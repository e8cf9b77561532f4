#include "io/project/project_loader.hpp"

#include <algorithm>
#include <utility>

#include "io/files.hpp"
#include "io/import/import_prop.hpp"
#include "io/scene_loader.hpp"

namespace elbowroom {
namespace {

namespace fs = std::filesystem;

Result<Source> load(const fs::path& file, const ImportOptions& options) {
  return load_source(file.empty() ? builtin_name : file, options);
}

Result<std::shared_ptr<const Take>> take_of(const Source& source, const std::string& name) {
  if (source.takes.empty()) return fail_on(source.file, tr("it has no animation"));
  // Exporters rename a file's only take as they please.
  return source.takes.size() == 1 ? source.takes.front() : choose_take(source, name);
}

SceneClip stand_in(const ProjectDraft::Clip& clip, const std::shared_ptr<const Actor>& actor) {
  const Character& character = actor->character;
  return cast(std::make_shared<const Take>(
                  to_text(clip.file.stem()) + " (missing)", clip.file,
                  std::make_shared<const Character>(without_skin(character)),
                  Clip{.name = clip.take, .frames = {character.humanoid.reference}}, true),
              *actor);
}

PropSet load_props(const ProjectDraft& draft, const ImportOptions& options,
                   std::vector<std::string>& warnings) {
  std::map<fs::path, std::shared_ptr<const PropMesh>> meshes;
  std::vector<Prop> props;
  for (const auto& [prop, file] : draft.props) {
    props.push_back(prop);
    if (file.empty()) continue;
    if (!meshes.contains(file)) {
      const auto mesh = load_prop_mesh(file, options, warnings);
      if (!mesh)
        warnings.push_back(tr("{}. A box of its size stands for it.", mesh.error().message));
      meshes[file] = mesh ? *mesh : missing_prop_mesh(file);
    }
    props.back().mesh = meshes[file];
  }
  return PropSet(std::move(props));
}

bool switch_fix_off(Layers& layers) {
  return layers.fix && std::exchange(layers.fix->enabled, false);
}

void doubt_fixes(Scene& scene, std::vector<std::string>& warnings) {
  bool any = switch_fix_off(scene.own_layers);
  scene.own_layers.keys_fit_skin = false;
  for (SceneClip& clip : scene.clips) {
    any |= switch_fix_off(clip.layers);
    clip.layers.keys_fit_skin = false;
  }
  warnings.push_back(
      tr("{}: the character has changed since the project was saved, so the settings of the old "
         "one are not used{}",
         scene.actor->file.empty() ? builtin_name : to_text(scene.actor->file.filename()),
         any ? tr(", and its fixes are switched off; fix again") : ""));
}

/// They are kept, since they may be for a character that was open before.
void warn_of_unused_keys(const Actor& actor, const Layers& layers,
                         std::vector<std::string>& warnings) {
  if (actor.character.is_humanoid()) return;
  for (const Channel channel : layers.keys.channels()) {
    if (!is_bone(channel) || layers.keys[channel] == Track() ||
        std::ranges::contains(actor.bone_channels, channel))
      continue;
    const std::string bone = name_of(channel);
    warnings.push_back(tr("some keys are not used, since the character has no bone '{}'{}", bone,
                          did_you_mean(bone, unique_names(actor.character.skeleton))));
    return;
  }
}

}  // namespace

Result<LoadedProject> load_project(ProjectDraft draft, ImportOptions options) {
  // Its keys and fixes were made for the mapping that it was saved with.
  options.rigs = draft.project.scene.settings.rigs;
  Result<Source> own = load(draft.character_file, options);
  if (!own)
    return fail_on(draft.read_from, tr("its character can't be opened: {}", own.error().message));
  LoadedProject loaded{.project = std::move(draft.project), .warnings = std::move(draft.warnings)};
  std::vector<std::string>& warnings = loaded.warnings;
  warnings.insert(warnings.end(), own->warnings.begin(), own->warnings.end());
  Scene& scene = loaded.project.scene;
  scene.actor = make_actor(std::move(own->character), own->file);

  std::map<fs::path, Result<Source>> sources;
  sources.emplace(draft.character_file, std::move(own));
  for (const ProjectDraft::Clip& stored : draft.clips) {
    if (!sources.contains(stored.file))
      sources.emplace(stored.file,
                      load(stored.file, {.read_textures = false, .rigs = options.rigs}));
    const auto take = sources.at(stored.file).and_then([&](const Source& source) {
      return take_of(source, stored.take);
    });
    if (!take) loaded.absent_clips.emplace(count_of(scene.clips), take.error());
    SceneClip& clip =
        scene.clips.emplace_back(take ? cast(*take, *scene.actor) : stand_in(stored, scene.actor));
    clip.layers = stored.layers;
    if (take && clip.can_play && !fix_fits(clip) && switch_fix_off(clip.layers)) {
      warnings.push_back(
          tr("{}: the clip's length has changed since it was fixed, so its fix is switched off; "
             "fix it again",
             clip.take->label));
    }
  }
  if (scene.active_clip && !scene.clips[*scene.active_clip].can_play) {
    const Take& take = *scene.clips[*scene.active_clip].take;
    warnings.push_back(take.label + ": " + why_it_cannot_play(take, scene.character()));
  }
  warn_of_unused_keys(*scene.actor, scene.own_layers, warnings);
  for (const SceneClip& clip : scene.clips)
    warn_of_unused_keys(*scene.actor, clip.layers, warnings);
  scene.props = load_props(draft, options, warnings);
  if (!draft.character_id.empty() && draft.character_id != scene.character().id) {
    doubt_fixes(scene, warnings);
  }
  return loaded;
}

}  // namespace elbowroom
