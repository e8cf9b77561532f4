#include "rig/builtin/figure.hpp"

#include <algorithm>

namespace elbowroom::builtin {
namespace {

/// In the order of `Paint`. None is red, which is kept for showing where the skin clips.
std::vector<Material> palette() {
  return {
      {.name = "skin", .colour = {0.80f, 0.51f, 0.33f, 1}, .roughness = 0.55f},
      {.name = "shirt", .colour = {0.045f, 0.46f, 0.43f, 1}, .roughness = 0.7f},
      {.name = "trousers", .colour = {0.13f, 0.23f, 0.48f, 1}, .roughness = 0.8f},
      {.name = "ivory", .colour = {0.86f, 0.83f, 0.74f, 1}, .roughness = 0.6f},
      {.name = "mustard", .colour = {0.85f, 0.53f, 0.06f, 1}, .roughness = 0.75f},
      {.name = "hair", .colour = {0.11f, 0.055f, 0.028f, 1}, .roughness = 0.55f},
      {.name = "ink", .colour = {0.018f, 0.012f, 0.012f, 1}, .roughness = 0.25f},
  };
}

}  // namespace

Weights& Weights::blend(Joint joint, float share) {
  if (share <= 0) return *this;
  for (float& other_share : shares_.values) other_share *= 1 - share;
  shares_[joint] += share;
  return *this;
}

Weights Weights::mirror_image() const {
  Weights image = *this;
  for (const Joint joint : all_joints) image.shares_[mirrored(joint)] = shares_[joint];
  return image;
}

Influences Weights::influences() const {
  constexpr float least_share = 0.002f;
  Influences result;
  for (int bone = 0; bone < joint_count; ++bone) {
    if (shares_.values[bone] > least_share) result.add(bone, shares_.values[bone]);
  }
  result.normalize();
  return result;
}

Binding rigid(Joint joint) {
  return [joint](vec3) { return Weights(joint); };
}

float ramp(float value, float from, float to) {
  return glm::smoothstep(0.0f, 1.0f, (value - from) / (to - from));
}

Figure::Figure() : materials_(palette()) {
  for (const Material& material : materials_) {
    meshes_.push_back({.name = material.name, .material = count_of(meshes_)});
  }
}

void Figure::add(Paint paint, const Surface& surface, const Binding& binding) {
  Mesh& mesh = meshes_[static_cast<size_t>(paint)];
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (size_t i = 0; i < surface.positions.size(); ++i) {
    mesh.positions.push_back(surface.positions[i]);
    mesh.normals.push_back(surface.normals[i]);
    mesh.influences.push_back(binding(surface.positions[i]).influences());
  }
  for (const Face& face : surface.faces) {
    mesh.faces.push_back({first + face[0], first + face[1], first + face[2]});
  }
}

void Figure::add_pair(Paint paint, const Surface& left, const Binding& binding) {
  constexpr vec3 flip{-1, 1, 1};
  Surface right = left;
  for (vec3& position : right.positions) position *= flip;
  for (vec3& normal : right.normals) normal *= flip;
  for (Face& face : right.faces) std::swap(face[1], face[2]);
  add(paint, left, binding);
  add(paint, right, [&](vec3 point) { return binding(point * flip).mirror_image(); });
}

}  // namespace elbowroom::builtin
