#pragma once

#include <vector>

#include "geometry/lanes.hpp"
#include "rig/skinning.hpp"
#include "solve/skin/welded_skin.hpp"

namespace elbowroom {

/// Vertices with their weights, in blocks of eight that are posed at once. That is quickest when
/// neighbours in the list share their bones.
class SkinPoints {
 public:
  /// `vertex` is the nearest one of the welded skin.
  void add(vec3 rest_position, const Influences& influences, int vertex);
  void add(const WeldedSkin& skin, int vertex) {
    add(skin.vertices[vertex].rest, skin.vertices[vertex].influences, vertex);
  }
  /// Holds all the points in that pose, and is much quicker than posing them.
  [[nodiscard]] Aabb bounds(const Palette& palette) const;
  void pose(const Palette& palette, std::vector<vec3>& positions) const;
  /// Takes three blocks in a row as the corners of each leaf.
  void pose(const Palette& palette, int first_leaf, std::span<lanes::Triangles> leaves) const;

  [[nodiscard]] int size() const { return count_of(vertices_); }
  [[nodiscard]] int vertex(size_t point) const { return vertices_[point]; }

 private:
  struct Share {
    lanes::Floats weights{};
    int bone = 0;
  };

  [[nodiscard]] lanes::Vectors posed_block(const Palette& palette, int block) const;

  std::vector<lanes::Vectors> rest_;
  /// Block i has the shares from `starts_[i]` up to `starts_[i + 1]`.
  std::vector<int> starts_{0};
  std::vector<Share> shares_;
  std::vector<int> vertices_;
  /// For each bone, round the points that it moves at all, at rest.
  std::vector<Aabb> bone_bounds_;
};

}  // namespace elbowroom
