#include "rig/picking.hpp"

#include <algorithm>

#include "rig/skinning.hpp"

namespace elbowroom {

std::optional<int> bone_under(const Ray& ray, const Character& character, const ModelPose& model) {
  const Palette palette = palette_of(model, character.inverse_rest);
  std::optional<int> bone;
  float nearest = infinity;
  // One ray for one click: building a tree would cost more than testing every face.
  for (const Mesh& mesh : character.meshes) {
    const std::vector<vec3> positions = skinned_positions(mesh, palette);
    for (const Face& face : mesh.faces) {
      const std::optional<float> hit = intersect(ray, triangle_of(face, positions));
      if (!hit || *hit >= nearest) continue;
      nearest = *hit;
      const uint32_t corner = std::ranges::min(
          face, {}, [&](uint32_t i) { return distance(positions[i], ray.at(nearest)); });
      bone = mesh.influences[corner].bones[0];
    }
  }
  return bone;
}

std::optional<Joint> joint_under(const Ray& ray, const Character& character,
                                 const ModelPose& model) {
  const std::optional<Joint> joint = bone_under(ray, character, model).and_then([&](int bone) {
    return character.humanoid.owners[bone];
  });
  return joint && is_tip(*joint) ? mapped_parent(character.humanoid.bones, *joint) : joint;
}

}  // namespace elbowroom
