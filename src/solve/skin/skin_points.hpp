#pragma once

#include <vector>

#include "geometry/lanes.hpp"
#include "rig/skinning.hpp"
#include "solve/arm_link.hpp"

namespace elbowroom {

/// Vertices with their weights, in blocks of eight that are posed at once. That is quickest when
/// neighbours in the list share their bones.
class SkinPoints {
 public:
  void add(vec3 rest_position, const Influences& influences, Joint part);
  void pose(const Palette& palette, std::vector<vec3>& positions) const;
  /// Takes three blocks in a row as the corners of each leaf.
  void pose(const Palette& palette, int first_leaf, std::span<lanes::Triangles> leaves) const;

  [[nodiscard]] int size() const { return count_of(parts_); }
  /// The joint that moves the point most. Fingers count as the hand.
  [[nodiscard]] Joint part(size_t point) const { return parts_[point]; }
  /// For a point on an arm.
  [[nodiscard]] Link link(size_t point) const { return link_of(parts_[point]); }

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
  std::vector<Joint> parts_;
};

}  // namespace elbowroom
