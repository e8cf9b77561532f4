#pragma once

#include <string>
#include <vector>

#include "base/result.hpp"
#include "rig/clip.hpp"
#include "rig/humanoid.hpp"
#include "rig/mesh.hpp"

namespace elbowroom {

/// What a file holds, in metres with Y up and facing +Z, humanoid or not.
struct Model {
  std::string name;
  Skeleton skeleton;
  std::vector<Mesh> meshes;  ///< None in a clip without skin.
  std::vector<Material> materials;
  std::vector<Texture> textures;
};

/// A model that is known to be a sound humanoid.
struct Character : Model {
  Humanoid humanoid;
  std::vector<mat4> inverse_rest;
  /// Made from the skeleton and meshes, so it follows the character when its file moves.
  std::string id;
};

Result<Character> make_character(Model model);

/// Checks what all later code relies on: sizes agree, indices are in range, numbers are finite.
Result<> validate(const Model& model);
Result<> validate(const Clip& clip, const Skeleton& skeleton);

}  // namespace elbowroom
