#include "document/fix_commands.hpp"

#include <algorithm>

#include "base/language.hpp"

namespace elbowroom {
namespace {

/// How much of an earlier fix stays on a frame of a part that is being fixed again. It fades just
/// inside the range, so that the new fix starts from an unbroken motion.
float share_kept(const Clip& clip, const FixOptions& options, int frame) {
  if (!options.range) return 0;
  const auto fade = static_cast<float>(0.25 * clip.fps);
  const int from_first =
      options.range->first == 0 ? clip.frame_count() : frame - options.range->first;
  const int from_last = options.range->last >= clip.frame_count() - 1 ? clip.frame_count()
                                                                      : options.range->last - frame;
  return 1 - glm::smoothstep(0.0f, fade, static_cast<float>(std::min(from_first, from_last) + 1));
}

/// They put the arms on the right side of the body, which the fix then keeps to.
Clip with_detours(Scene scene) {
  scene.layers().fix.reset();
  return Stage(on_capsules(std::move(scene))).bake(Step::Detours);
}

/// Whether nothing that a fix depends on differs, but perhaps for the motion.
bool is_set_alike(const Scene& a, const Scene& b) {
  const Character& character = a.character();
  return a.actor == b.actor && a.props == b.props && a.has_floor == b.has_floor &&
         a.settings.limits == b.settings.limits &&
         a.settings.twist_axes_of(character) == b.settings.twist_axes_of(character) &&
         a.settings.of(character).ignored == b.settings.of(character).ignored;
}

Command change_layer(std::string label,
                     const std::function<void(std::optional<FixLayer>&)>& change) {
  return {std::move(label), [change](Scene& scene) {
            if (scene.fix_layer()) change(scene.layers().fix);
          }};
}

}  // namespace

SceneFix fix_scene(const Scene& scene, SkinPool& skins, const FixOptions& options,
                   const ContactOptions& contact_options, Progress* progress,
                   const SceneFix* last) {
  const Stage stage(on_capsules(scene));
  const Humanoid& body = scene.character().humanoid;
  const Clip unfixed = stage.bake(Step::Limits);
  const bool is_partial = options.range || options.parts != whole_body;
  const FixLayer* earlier = is_partial ? scene.active_fix() : nullptr;
  Clip start = earlier || scene.clip() ? unfixed : with_detours(scene);
  for (int frame = 0; earlier && frame < start.frame_count(); ++frame) {
    for (const Joint joint : all_joints) {
      const float kept = options.parts[part_of(joint)] ? share_kept(start, options, frame) : 1;
      earlier->correction->apply(start.time_of(frame) * earlier->fps, joint, earlier->weight * kept,
                                 body, start.frames[frame]);
    }
  }
  const bool may_build_on_last = last && !is_partial && last->options == options &&
                                 last->contact_options == contact_options &&
                                 is_set_alike(last->scene, scene);
  const SceneContacts contacts = contacts_of(scene, contact_options);
  SceneFix fix{fix_clip({.skins = skins,
                         .space = stage.space(),
                         .limits = scene.settings.limits,
                         .clip = start,
                         .options = options,
                         .surroundings = scene.props.surroundings(contacts.has_floor),
                         .performance = contacts.performance ? &*contacts.performance : nullptr,
                         .contacts = contacts.spans,
                         .progress = progress,
                         .earlier = may_build_on_last ? last : nullptr}),
               scene, options, contact_options};
  fix.layer = {std::make_shared<const Correction>(Correction::between(unfixed, fix.clip, body)),
               scene.fps()};
  return fix;
}

Command set_fix(const SceneFix& fix) {
  const std::optional<int> active = fix.scene.active_clip;
  return {tr("Fix clipping"), [motion = active ? fix.scene.clips[*active].motion : nullptr,
                               layer = fix.layer](Scene& scene) {
            if (!motion) scene.own_layers.fix = layer;
            for (SceneClip& clip : scene.clips) {
              if (clip.motion == motion) clip.layers.fix = layer;
            }
          }};
}

Command switch_fix(bool enabled) {
  return change_layer(enabled ? tr("Switch the fix on") : tr("Switch the fix off"),
                      [=](auto& layer) { layer->enabled = enabled; });
}

Command set_fix_weight(float weight) {
  return change_layer(tr("Change the fix's weight"), [=](auto& layer) { layer->weight = weight; });
}

Command remove_fix() {
  return change_layer(tr("Remove the fix"), [](auto& layer) { layer.reset(); });
}

Command set_clearance(float clearance_cm) {
  return {tr("Change the clearance"),
          [=](Scene& scene) { scene.settings.clearance_cm = clearance_cm; }};
}

Command set_ignored(const IgnoredSkin& ignored) {
  return {tr("Change what is ignored"),
          [=](Scene& scene) { scene.settings.change(scene.character()).ignored = ignored; }};
}

}  // namespace elbowroom
