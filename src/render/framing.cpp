#include "render/framing.hpp"

#include <map>

namespace elbowroom {

Aabb bounds_of(const Actor& actor, const ModelPose& model) {
  const Humanoid& body = actor.character.humanoid;
  Aabb bounds;
  for (const Joint joint : all_joints) {
    if (body.has(joint)) bounds.add(body.position(model, joint));
  }
  for (const Collider& collider : actor.fitted_colliders) {
    bounds.add(place(collider, body, model).bounds());
  }
  for (int bone = 0; bone < count_of(actor.bone_bounds); ++bone) {
    bounds.add(model[bone].position());
    const Aabb& skin = actor.bone_bounds[bone];
    const mat4 from_rest = model[bone].matrix * actor.character.inverse_rest[bone];
    for (int corner = 0; corner < 8 && !skin.empty(); ++corner) {
      bounds.add(transform_point(from_rest, skin.corner(corner)));
    }
  }
  return bounds.expanded(0.03f * body.height_m);
}

std::vector<PlacedProp> placed_props(const PropSet& props, std::span<const Rigid> placements) {
  std::vector<PlacedProp> placed;
  placed.reserve(props.size());
  for (int index = 0; index < std::min(props.size(), count_of(placements)); ++index) {
    placed.push_back({props.look(index), placements[index]});
  }
  return placed;
}

Aabb with_props_near(const Aabb& bounds, std::span<const PlacedProp> props, float reach_m) {
  const Aabb nearby = bounds.expanded(reach_m);
  std::map<const Model*, Aabb> unscaled;
  Aabb grown = bounds;
  for (const auto& [look, frame] : props) {
    const auto [own, is_new] = unscaled.try_emplace(look.model.get());
    if (is_new) {
      for (const Mesh& mesh : look.model->meshes) own->second.add(bounding_box(mesh.positions));
    }
    const Obb box{{own->second.centre() * look.scale}, own->second.size() * look.scale / 2.0f};
    const Aabb placed = Convex::box(box).placed(frame).bounds();
    if (placed.overlaps(nearby)) {
      grown.add(Aabb{max(placed.min, nearby.min), min(placed.max, nearby.max)});
    }
  }
  return grown;
}

}  // namespace elbowroom
