#pragma once

#include <vector>

#include "solve/skin/skin_model.hpp"

namespace elbowroom {

/// All the meshes that count as one, without the seams that textures and materials need.
struct WeldedSkin {
  struct Vertex {
    vec3 rest;
    Influences influences;
    Joint part;
  };
  std::vector<Vertex> vertices;
  std::vector<vec3> reference;  ///< Where each vertex is in the T-pose.
  std::vector<Face> faces;
  /// For each vertex of the character's meshes in turn, its index here, or -1 if it is ignored.
  std::vector<int> index_of;
};

WeldedSkin weld(const Character& character, const IgnoredSkin& ignored);

/// Which faces can be seen from outside, standing or sitting. First it mends a skin that would seem
/// to have no inside: it turns one that is inside out, and drops the inner wall of a hollow one.
std::vector<bool> find_outer_faces(WeldedSkin& skin, const Character& character);

}  // namespace elbowroom
