#include "document/scene.hpp"

#include "rig/retarget.hpp"
#include "solve/collider_fit.hpp"

namespace elbowroom {

std::shared_ptr<const Actor> make_actor(Character character, std::filesystem::path file) {
  std::vector<Collider> fitted = fit_colliders(character);
  return std::make_shared<const Actor>(std::move(character), std::move(fitted), std::move(file));
}

SceneClip cast(const std::shared_ptr<const Take>& take, const Actor& actor) {
  const Skeleton& own = actor.character.skeleton;
  const Skeleton& performer = take->performer->skeleton;
  if (own.names == performer.names && own.rest == performer.rest)
    return {take, {take, &take->clip}};
  return {take,
          std::make_shared<const Clip>(retarget(take->clip, *take->performer, actor.character))};
}

const KeyLayer& Scene::active_keys() const {
  static const KeyLayer none;
  return layers().keys_muted ? none : layers().keys;
}

double Scene::fps() const {
  if (layers().fps) return *layers().fps;
  return clip() ? clip()->fps : 30;
}

int Scene::timeline_frames() const {
  return clip() ? static_cast<int>(std::lround(clip()->duration_s() * fps())) + 1 : own_frames;
}

int Scene::frame_count() const {
  const bool moves =
      clip() || own_layers.keys.has_keys() || std::ranges::any_of(props.all(), &Prop::is_dynamic);
  return moves ? timeline_frames() : 1;
}

std::vector<Collider> default_colliders(const Scene& scene) {
  return scene.settings.of(scene.character()).preset == ColliderPreset::Fitted
             ? scene.actor->fitted_colliders
             : classic_colliders(scene.character().humanoid);
}

}  // namespace elbowroom
