#pragma once

#include <functional>

#include "rig/builtin/surface.hpp"
#include "rig/character.hpp"

namespace elbowroom::builtin {

enum class Paint : uint8_t { Skin, Shirt, Trousers, Ivory, Mustard, Hair, Ink };

/// Skin weights, built up by handing shares on from joint to joint. They always sum to 1.
class Weights {
 public:
  explicit Weights(Joint joint) { shares_[joint] = 1; }

  /// Gives `joint` this share of the whole, and the others the rest.
  Weights& blend(Joint joint, float share);
  [[nodiscard]] Weights mirror_image() const;
  [[nodiscard]] Influences influences() const;

 private:
  JointMap<float> shares_;
};

/// The weights at a point of the T-pose.
using Binding = std::function<Weights(vec3)>;

Binding rigid(Joint joint);

/// Goes smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
float ramp(float value, float from, float to);

/// Gathers shells into a mesh for each paint. Colours meet only where one shell passes into
/// another, which keeps their borders clean at any resolution.
class Figure {
 public:
  Figure();

  void add(Paint paint, const Surface& surface, const Binding& binding);
  /// Adds a part of the left side, and its mirror image.
  void add_pair(Paint paint, const Surface& left, const Binding& binding);

  [[nodiscard]] const std::vector<Mesh>& meshes() const { return meshes_; }
  [[nodiscard]] const std::vector<Material>& materials() const { return materials_; }

 private:
  std::vector<Mesh> meshes_;
  std::vector<Material> materials_;
};

}  // namespace elbowroom::builtin
