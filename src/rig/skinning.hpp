#pragma once

#include <span>
#include <vector>

#include "rig/mesh.hpp"
#include "rig/skeleton.hpp"

namespace elbowroom {

/// For each bone, the matrix from the rest pose to a pose, both in model space.
using Palette = std::vector<mat4>;

void fill_palette(const ModelPose& model, std::span<const mat4> inverse_rest, Palette& palette);
Palette palette_of(const ModelPose& model, std::span<const mat4> inverse_rest);

std::vector<mat4> inverse_rest_matrices(const Skeleton& skeleton);

/// For each bone, whether it moves any vertex.
std::vector<bool> skinned_bones(const Skeleton& skeleton, std::span<const Mesh> meshes);

inline mat4 blended_matrix(const Influences& influences, const Palette& palette) {
  mat4 sum = palette[influences.bones[0]] * influences.weights[0];
  for (int i = 1; i < max_influences && influences.weights[i] > 0; ++i) {
    sum += palette[influences.bones[i]] * influences.weights[i];
  }
  return sum;
}

inline vec3 skinned(vec3 position, const Influences& influences, const Palette& palette) {
  return transform_point(blended_matrix(influences, palette), position);
}

std::vector<vec3> skinned_positions(const Mesh& mesh, const Palette& palette);

}  // namespace elbowroom
