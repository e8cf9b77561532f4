#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "geometry/triangle.hpp"

namespace elbowroom {

inline constexpr int max_influences = 12;

/// The bones that move a vertex, heaviest first. The weights sum to 1; unused ones are 0.
struct Influences {
  std::array<uint16_t, max_influences> bones{};
  std::array<float, max_influences> weights{};

  /// Keeps the heaviest `max_influences`.
  void add(int bone, float weight);
  void normalize();
  bool operator==(const Influences&) const = default;
};

/// Offsets for each vertex of a mesh, in the same space as the vertices.
struct BlendShape {
  std::string name;
  std::vector<vec3> position_offsets;
  std::vector<vec3> normal_offsets;  ///< May be empty.
};

/// Triangles of one material, in model space in the skeleton's rest pose.
struct Mesh {
  std::string name;  ///< The parts of one object with several materials share it.
  int material = 0;
  std::vector<vec3> positions;
  std::vector<vec3> normals;
  std::vector<vec2> uvs;               ///< May be empty. (0, 0) is the image's top left corner.
  std::vector<vec4> colours;           ///< May be empty.
  std::vector<Influences> influences;  ///< Empty for a prop.
  std::vector<Face> faces;
  std::vector<BlendShape> blend_shapes;
};

/// 8-bit RGBA pixels, top row first.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> rgba;
};

struct Texture {
  std::string name;     ///< The file's name, without its folder.
  std::string encoded;  ///< A PNG or JPEG file, as it came.
  Image image;          ///< Empty unless the import was asked to decode it.
};

inline constexpr int no_texture = -1;

struct Material {
  std::string name;
  vec4 colour{0.8f, 0.8f, 0.8f, 1};  ///< Linear, with opacity. It multiplies the colour texture.
  float roughness = 0.6f;
  int colour_texture = no_texture;
  int normal_texture = no_texture;
  int specular_texture = no_texture;
  int emissive_texture = no_texture;
  /// Its alpha, or its brightness if it has none. Often the colour texture itself.
  int opacity_texture = no_texture;
  bool is_opaque = false;  ///< Whatever alpha the colour texture has means something else.
};

}  // namespace elbowroom
