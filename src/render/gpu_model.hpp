#pragma once

#include <span>
#include <vector>

#include "render/gl_objects.hpp"
#include "render/renderer.hpp"
#include "rig/character.hpp"

namespace elbowroom {

/// Which texture unit holds what.
enum TextureUnit : uint8_t { ColourUnit, NormalUnit, OpacityUnit, ShadowUnit, PaletteUnit };

/// A character's or a prop's meshes and textures on the graphics card. The model must outlive it.
class GpuModel {
 public:
  explicit GpuModel(const Model& model);

  void set_pose(const ModelPose& pose, const std::vector<mat4>& inverse_rest);

  /// Draws every mesh with its material.
  void draw(const gl::Program& program) const;
  /// Draws a model with no skin once for each of these props.
  void draw_as(const gl::Program& program, std::span<const PlacedProp* const> props) const;

  /// Draws with a `heat` from 0 to 1 for each vertex, the meshes' in turn.
  void draw_veil(const gl::Program& program, std::span<const float> heat);

 private:
  struct Part {
    gl::Object vertex_array{gl::Kind::VertexArray};
    gl::Object vertices{gl::Kind::Buffer};
    gl::Object indices{gl::Kind::Buffer};
    gl::Object hot_indices{gl::Kind::Buffer};
    gl::Object heat{gl::Kind::Buffer};
    int influence_count = 0;
  };

  void add_part(const Mesh& mesh);
  void bind_material(const gl::Program& program, const Material& material) const;
  [[nodiscard]] bool bind(TextureUnit unit, int texture) const;

  const Model& model_;
  std::vector<Part> parts_;
  std::vector<gl::Object> textures_;
  std::vector<bool> has_alpha_;
  std::vector<mat4> palette_;
  gl::Object palette_buffer_{gl::Kind::Buffer};
  gl::Object palette_texture_{gl::Kind::Texture};
};

}  // namespace elbowroom
