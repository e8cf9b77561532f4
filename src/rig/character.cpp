#include "rig/character.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/aabb.hpp"
#include "rig/skinning.hpp"

namespace elbowroom {
namespace {

/// 64-bit FNV-1a, which unlike std::hash is the same in every build.
class Fingerprint {
 public:
  void add(std::string_view text) {
    for (const char byte : text) state_ = (state_ ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  }
  [[nodiscard]] std::string text() const { return std::format("{:016x}", state_); }

 private:
  uint64_t state_ = 0xcbf29ce484222325;
};

/// Stored settings are filed under this, so what goes into it must not change. Lengths are coarse
/// so that rounding doesn't move it, and faces are counted since importers merge vertices
/// variously.
std::string identify(const Model& model) {
  Fingerprint fingerprint;
  const Skeleton& skeleton = model.skeleton;
  for (int bone = 0; bone < skeleton.size(); ++bone) {
    fingerprint.add(
        std::format("{}<{};", plain_name(skeleton.names[bone]), skeleton.parents[bone]));
  }
  const auto add_size = [&](const Aabb& box) {
    const vec3 size = box.empty() ? vec3(0) : box.size();
    fingerprint.add(std::format("{:.2e} {:.2e} {:.2e};", size.x, size.y, size.z));
  };
  Aabb bones;
  for (const Placement& bone : to_model(skeleton, skeleton.rest)) bones.add(bone.position());
  add_size(bones);
  Aabb skin;
  for (const Mesh& mesh : model.meshes) {
    fingerprint.add(std::format("{};", mesh.faces.size()));
    for (const vec3 position : mesh.positions) skin.add(position);
  }
  add_size(skin);
  return fingerprint.text();
}

Result<> validate(const Skeleton& skeleton) {
  if (skeleton.parents.size() != skeleton.names.size() ||
      skeleton.rest.size() != skeleton.names.size()) {
    return fail("its skeleton is incomplete");
  }
  for (int bone = 0; bone < skeleton.size(); ++bone) {
    const std::string& name = skeleton.names[bone];
    const Transform& rest = skeleton.rest[bone];
    if (skeleton.parents[bone] < no_bone || skeleton.parents[bone] >= bone) {
      return fail("bone '{}' comes before its parent", name);
    }
    if (!is_finite(rest)) return fail("bone '{}' has a transform that is not a number", name);
    if (rest.scale.x * rest.scale.y * rest.scale.z == 0) {
      return fail("bone '{}' has a scale of zero", name);
    }
  }
  return {};
}

Result<> validate(const Mesh& mesh, const Model& model) {
  const size_t vertices = mesh.positions.size();
  const auto fits = [&](const auto& values) { return values.empty() || values.size() == vertices; };
  const bool shapes_fit = std::ranges::all_of(mesh.blend_shapes, [&](const BlendShape& shape) {
    return shape.position_offsets.size() == vertices && fits(shape.normal_offsets);
  });
  if (mesh.normals.size() != vertices || mesh.influences.size() != vertices || !fits(mesh.uvs) ||
      !fits(mesh.colours) || !shapes_fit) {
    return fail("mesh '{}' lacks data for some vertices", mesh.name);
  }
  if (mesh.material < 0 || mesh.material >= count_of(model.materials)) {
    return fail("mesh '{}' has no material", mesh.name);
  }
  if (!std::ranges::all_of(mesh.positions, [](vec3 position) { return is_finite(position); })) {
    return fail("mesh '{}' has a vertex that is not a number", mesh.name);
  }
  for (const Face& face : mesh.faces) {
    if (std::ranges::max(face) >= vertices) return fail("mesh '{}' has a broken face", mesh.name);
  }
  for (const Influences& influences : mesh.influences) {
    const float total = std::accumulate(influences.weights.begin(), influences.weights.end(), 0.0f);
    if (!(std::abs(total - 1) < 1e-4f) ||
        std::ranges::max(influences.bones) >= model.skeleton.size()) {
      return fail("mesh '{}' has broken skin weights", mesh.name);
    }
  }
  return {};
}

}  // namespace

Result<> validate(const Model& model) {
  if (auto valid = validate(model.skeleton); !valid) return valid;
  for (const Mesh& mesh : model.meshes) {
    if (auto valid = validate(mesh, model); !valid) return valid;
  }
  for (const Material& material : model.materials) {
    if (std::max({material.colour_texture, material.normal_texture, material.specular_texture,
                  material.emissive_texture, material.opacity_texture}) >=
        count_of(model.textures)) {
      return fail("material '{}' refers to a texture that is not there", material.name);
    }
  }
  return {};
}

Result<> validate(const Clip& clip, const Skeleton& skeleton) {
  if (clip.frames.empty() || !(clip.fps > 0)) return fail("take '{}' has no frames", clip.name);
  for (int frame = 0; frame < clip.frame_count(); ++frame) {
    const Pose& pose = clip.frames[frame];
    if (count_of(pose) != skeleton.size() ||
        !std::ranges::all_of(pose, [](const Transform& local) { return is_finite(local); })) {
      return fail("take '{}' has a broken pose at frame {}", clip.name, frame);
    }
  }
  return {};
}

Result<Character> make_character(Model model) {
  if (auto valid = validate(model); !valid) return fail(valid);
  auto humanoid = make_humanoid(model.skeleton, model.meshes);
  if (!humanoid) return fail(humanoid);
  std::vector<mat4> inverse_rest = inverse_rest_matrices(model.skeleton);
  std::string id = identify(model);
  return Character{std::move(model), std::move(*humanoid), std::move(inverse_rest), std::move(id)};
}

}  // namespace elbowroom
