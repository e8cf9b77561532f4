#include "io/scene_loader.hpp"

#include <algorithm>
#include <map>

#include "io/files.hpp"
#include "rig/retarget.hpp"

namespace elbowroom {
namespace {

namespace fs = std::filesystem;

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

bool is_mapped_alike(const Character& a, const Character& b) {
  return a.mapping.bones == b.mapping.bones && a.is_humanoid() == b.is_humanoid();
}

bool is_other_skin(const Actor* before, const Actor& now) {
  return !before || before->character.id != now.character.id ||
         !is_mapped_alike(before->character, now.character);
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
    if (same->can_play && !fix_fits(*same)) same->layers.fix.reset();
    if (take == chosen && same->can_play)
      scene.active_clip = static_cast<int>(same - scene.clips.begin());
  }
}

void replace_actor(const Source& source, Scene& scene) {
  const std::vector<SceneClip> old_clips = std::exchange(scene.clips, {});
  const std::optional<int> old_active = std::exchange(scene.active_clip, std::nullopt);
  const auto old_actor = std::exchange(scene.actor, make_actor(source.character, source.file));
  const bool is_recast = is_other_skin(old_actor.get(), *scene.actor);
  if (is_recast) forget_skin(scene.own_layers);
  for (int i = 0; i < count_of(old_clips); ++i) {
    scene.clips.push_back(cast(old_clips[i].take, *scene.actor));
    // The demo stays in the list, but someone who opens their own character expects its T-pose.
    if (i == old_active && !old_clips[i].take->file.empty() && scene.clips.back().can_play)
      scene.active_clip = i;
    scene.clips.back().layers = old_clips[i].layers;
    if (is_recast) forget_skin(scene.clips.back().layers);
  }
}

}  // namespace

Result<Opened> open_files(Scene scene, const std::vector<fs::path>& files, bool only_clips) {
  std::vector<Source> sources;
  std::optional<size_t> with_skin;
  for (const fs::path& file : files) {
    const bool may_be_actor = !only_clips && !with_skin;
    auto source = load_source(file, {.read_textures = may_be_actor,
                                     .decode_textures = may_be_actor,
                                     .rigs = scene.settings.rigs});
    if (!source) return fail(source);
    if (may_be_actor && !source->character.meshes.empty()) {
      with_skin = sources.size();
    } else if (source->takes.empty() && only_clips) {
      return fail_on(file, tr("it has no animation"));
    }
    sources.push_back(std::move(*source));
  }
  // A bare skeleton with no takes can only have been meant as a character.
  if (!with_skin && !sources.empty() && (!scene.actor || sources[0].takes.empty())) with_skin = 0;

  // Someone who is keying and opens another character wants to see the keys on it, but someone who
  // opens the demo wants to see that.
  const bool keeps_own_keys = with_skin && sources.size() == 1 && !sources[0].file.empty() &&
                              !scene.active_clip && scene.own_layers.keys.has_keys();
  Opened opened;
  if (with_skin) {
    std::rotate(sources.begin(), sources.begin() + *with_skin, sources.begin() + *with_skin + 1);
    replace_actor(sources[0], scene);
  }
  for (const Source& source : sources) {
    add_clips(source, scene);
    if (source.takes.empty() && source.file != scene.actor->file) {
      opened.warnings.push_back(
          tr("{}: it has no animation, and only one character is open at a time",
             to_text(source.file.filename())));
    }
    if (!source.takes.empty() && !can_retarget(source.character, scene.character())) {
      opened.warnings.push_back(tr("{}: {}. If it is one, choose File > Map the bones.",
                                   to_text(source.file.filename()),
                                   why_it_cannot_play(*source.takes[0], scene.character())));
    }
    opened.warnings.insert(opened.warnings.end(), source.warnings.begin(), source.warnings.end());
  }
  if (keeps_own_keys) scene.active_clip.reset();
  opened.scene = std::move(scene);
  return opened;
}

Result<Opened> reopen_rig(Scene scene, const std::string& rig) {
  const auto is_that_rig = [&](const Character& character) {
    return rig_id(character.file_skeleton()) == rig || !character.is_humanoid() ||
           character.mapping.is_guess() || character.mapping.correction == rig;
  };
  Scene reopened = scene;
  const fs::path actor_file = scene.actor->file;
  std::map<fs::path, Source> sources;
  const auto reload = [&](const fs::path& file) -> Result<> {
    if (file.empty() || sources.contains(file)) return {};
    const bool is_actor = file == actor_file;
    return load_source(file, {is_actor, is_actor, scene.settings.rigs})
        .transform([&](Source source) { sources.emplace(file, std::move(source)); });
  };
  if (is_that_rig(scene.character())) {
    if (const Result<> loaded = reload(actor_file); !loaded) return fail(loaded);
  }
  std::vector<std::string> warnings;
  for (SceneClip& clip : reopened.clips) {
    const Take& old = *clip.take;
    if (old.file.empty() || old.is_missing || !is_that_rig(*old.performer)) continue;
    const auto take =
        reload(old.file).and_then([&] { return choose_take(sources.at(old.file), old.clip.name); });
    if (!take) warnings.push_back(tr("{}. This clip keeps its old mapping.", take.error().message));
    if (take && *take) clip.take = *take;
  }
  if (sources.contains(actor_file))
    reopened.actor = make_actor(sources.at(actor_file).character, actor_file);
  for (int i = 0; i < count_of(reopened.clips); ++i) {
    SceneClip& clip = reopened.clips[i];
    if (reopened.actor != scene.actor || clip.take != scene.clips[i].take)
      clip = cast(clip.take, *reopened.actor);
    if (!clip.can_play && reopened.active_clip == i) reopened.active_clip.reset();
  }
  take_over_files(reopened, scene);
  Opened opened{std::move(scene), std::move(warnings)};
  for (const auto& [file, source] : sources) opened.warnings.append_range(source.warnings);
  return opened;
}

void take_over_files(const Scene& opened, Scene& scene) {
  const bool is_recast =
      is_other_skin(std::exchange(scene.actor, opened.actor).get(), *opened.actor);
  std::vector<SceneClip> edited = std::exchange(scene.clips, opened.clips);
  scene.active_clip = opened.active_clip;
  if (is_recast) forget_skin(scene.own_layers);
  for (SceneClip& clip : scene.clips) {
    const auto same = find_clip(edited, *clip.take);
    if (same != edited.end()) clip.layers = same->layers;
    if (is_recast) forget_skin(clip.layers);
    const bool is_new_take = same != edited.end() && same->take != clip.take;
    const bool is_remapped =
        is_new_take && !is_mapped_alike(*same->take->performer, *clip.take->performer);
    if (is_remapped) forget_skin(clip.layers);
    if (is_new_take && !fix_fits(clip)) clip.layers.fix.reset();
  }
}

bool fix_fits(const SceneClip& clip) {
  const std::optional<FixLayer>& fix = clip.layers.fix;
  return !fix ||
         fix->correction->frame_count == std::lround(clip.motion->duration_s() * fix->fps) + 1;
}

}  // namespace elbowroom
