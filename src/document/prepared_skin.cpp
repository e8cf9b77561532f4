#include "document/prepared_skin.hpp"

namespace elbowroom {

PreparedSkin::PreparedSkin(const Scene& scene)
    : actor(scene.actor),
      ignored(scene.settings.of(scene.character()).ignored),
      model(make_skin_model(actor->character, ignored)),
      pool(model ? std::make_unique<SkinPool>(*model) : nullptr) {}

bool PreparedSkin::suits(const Scene& scene) const {
  return actor == scene.actor && ignored == scene.settings.of(scene.character()).ignored;
}

std::shared_ptr<const PreparedSkin> skin_of(const Scene& scene) {
  Actor::LastSkin& last = *scene.actor->last_skin;
  const std::scoped_lock lock(last.mutex);
  std::shared_ptr<const PreparedSkin> skin = last.skin.lock();
  if (!skin || !skin->suits(scene)) last.skin = skin = std::make_shared<const PreparedSkin>(scene);
  return skin;
}

}  // namespace elbowroom
