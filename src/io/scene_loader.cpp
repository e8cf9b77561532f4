#include "io/scene_loader.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "io/project/project_file.hpp"
#include "rig/builtin/builtin.hpp"

namespace elbowroom {
namespace {

namespace fs = std::filesystem;

void add_takes(std::vector<Clip> clips, Source& source) {
  const Character& character = source.character;
  // A take outlives its file's character in a scene, and needn't keep the skin alive.
  const auto performer = std::make_shared<const Character>(
      Character{{.name = character.name, .skeleton = character.skeleton}, character.humanoid});
  for (Clip& clip : clips) {
    // Mixamo calls every take "mixamo.com", so the file's name says more.
    std::string label = clips.size() == 1 && !source.file.empty() ? character.name : clip.name;
    source.takes.push_back(
        std::make_shared<const Take>(std::move(label), source.file, performer, std::move(clip)));
  }
}

auto find_clip(std::vector<SceneClip>& clips, const Take& take) {
  return std::ranges::find_if(clips, [&](const SceneClip& open) {
    return open.take->clip.name == take.clip.name &&
           (open.take->file == take.file || is_same_file(open.take->file, take.file));
  });
}

/// Keys fit any character, but a fix fits only the skin that it was made for.
void forget_skin(Layers& layers) {
  layers.fix.reset();
  layers.keys_fit_skin = false;
}

void add_clips(const Source& source, Scene& scene) {
  const std::shared_ptr<const Take> chosen = choose_take(source).value_or(nullptr);
  for (const auto& take : source.takes) {
    if (take->clip.is_still() && source.file == scene.actor->file) continue;
    auto same = find_clip(scene.clips, *take);
    if (same == scene.clips.end()) same = scene.clips.emplace(same);
    Layers layers = std::move(same->layers);
    *same = cast(take, *scene.actor);
    same->layers = std::move(layers);
    if (!fix_fits(*same)) same->layers.fix.reset();
    if (take == chosen) scene.active_clip = static_cast<int>(same - scene.clips.begin());
  }
}

void replace_actor(const Source& source, Scene& scene) {
  const std::vector<SceneClip> old_clips = std::exchange(scene.clips, {});
  const std::optional<int> old_active = std::exchange(scene.active_clip, std::nullopt);
  scene.actor = make_actor(source.character, source.file);
  forget_skin(scene.own_layers);
  for (int i = 0; i < count_of(old_clips); ++i) {
    // The demo stays in the list, but someone who opens their own character expects its T-pose.
    if (i == old_active && !old_clips[i].take->file.empty())
      scene.active_clip = count_of(scene.clips);
    scene.clips.push_back(cast(old_clips[i].take, *scene.actor));
    scene.clips.back().layers = old_clips[i].layers;
    forget_skin(scene.clips.back().layers);
  }
}

}  // namespace

Result<Source> load_source(const fs::path& file, const ImportOptions& options) {
  if (file == builtin_name) {
    Source source{.character = make_builtin_character()};
    add_takes({make_demo_clip(source.character)}, source);
    return source;
  }
  if (is_project(file)) return fail_on(file, "this is a project, and can't serve as a clip");
  Result<Imported> imported = import_file(file, options);
  if (!imported) return fail(imported);
  Result<Character> character = make_character(std::move(imported->model));
  if (!character) return fail_on(file, character.error().message);
  Source source{.file = file, .character = std::move(*character)};
  add_takes(std::move(imported->takes), source);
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
  if (name.empty()) return source.takes.empty() ? nullptr : source.takes.front();
  return fail_on(source.file.empty() ? builtin_name : source.file,
                 std::format("it has no take '{}'; it has {}", name,
                             names.empty() ? "none" : "'" + joined(names, "', '") + "'"));
}

Result<Opened> open_files(Scene scene, const std::vector<fs::path>& files, bool only_clips) {
  std::vector<Source> sources;
  std::optional<size_t> with_skin;
  for (const fs::path& file : files) {
    const bool may_be_actor = !only_clips && !with_skin;
    auto source =
        load_source(file, {.read_textures = may_be_actor, .decode_textures = may_be_actor});
    if (!source) return fail(source);
    if (may_be_actor && !source->character.meshes.empty()) {
      with_skin = sources.size();
    } else if (source->takes.empty() && only_clips) {
      return fail_on(file, "it has no animation");
    }
    sources.push_back(std::move(*source));
  }
  // A bare skeleton with no takes can only have been meant as a character.
  if (!with_skin && !sources.empty() && (!scene.actor || sources[0].takes.empty())) with_skin = 0;

  // Someone who is keying and opens another character wants to see the keys on it.
  const bool keeps_own_keys =
      with_skin && sources.size() == 1 && !scene.active_clip && scene.own_layers.keys.has_keys();
  Opened opened;
  if (with_skin) {
    std::rotate(sources.begin(), sources.begin() + *with_skin, sources.begin() + *with_skin + 1);
    replace_actor(sources[0], scene);
  }
  for (const Source& source : sources) {
    add_clips(source, scene);
    if (source.takes.empty() && source.file != scene.actor->file) {
      opened.warnings.push_back(
          std::format("{}: it has no animation, and only one character is open at a time",
                      to_text(source.file.filename())));
    }
    opened.warnings.insert(opened.warnings.end(), source.warnings.begin(), source.warnings.end());
  }
  if (keeps_own_keys) scene.active_clip.reset();
  opened.scene = std::move(scene);
  return opened;
}

void take_over_files(const Scene& opened, Scene& scene) {
  const bool is_recast = std::exchange(scene.actor, opened.actor) != opened.actor;
  std::vector<SceneClip> edited = std::exchange(scene.clips, opened.clips);
  scene.active_clip = opened.active_clip;
  if (is_recast) forget_skin(scene.own_layers);
  for (SceneClip& clip : scene.clips) {
    const auto same = find_clip(edited, *clip.take);
    if (same != edited.end()) clip.layers = same->layers;
    if (is_recast) forget_skin(clip.layers);
    const bool is_new_take = same != edited.end() && same->take != clip.take;
    if (is_new_take && !fix_fits(clip)) clip.layers.fix.reset();
  }
}

bool fix_fits(const SceneClip& clip) {
  const std::optional<FixLayer>& fix = clip.layers.fix;
  return !fix ||
         count_of(fix->correction->frames) == std::lround(clip.motion->duration_s() * fix->fps) + 1;
}

}  // namespace elbowroom
