#include "solve/skin/skin_points.hpp"

#include <algorithm>

#include "geometry/lane_loops.hpp"

namespace elbowroom {

void SkinPoints::add(vec3 rest_position, const Influences& influences, int vertex) {
  const int lane = size() % lanes::width;
  if (lane == 0) {
    rest_.emplace_back();
    starts_.push_back(starts_.back());
  }
  rest_.back().set(lane, rest_position);
  for (int i = 0; i < max_influences && influences.weights[i] > 0; ++i) {
    // In the bones' order, so that a vertex comes to the same bits in any block.
    const int bone = influences.bones[i];
    auto share = std::ranges::find_if(shares_.begin() + starts_[rest_.size() - 1], shares_.end(),
                                      [bone](const Share& other) { return other.bone >= bone; });
    if (share == shares_.end() || share->bone != bone)
      share = shares_.insert(share, {.bone = bone});
    share->weights[lane] += influences.weights[i];
    if (bone >= count_of(bone_bounds_)) bone_bounds_.resize(bone + 1);
    bone_bounds_[bone].add(rest_position);
  }
  starts_.back() = count_of(shares_);
  vertices_.push_back(vertex);
}

Aabb SkinPoints::bounds(const Palette& palette) const {
  Aabb bounds;
  for (size_t bone = 0; bone < bone_bounds_.size(); ++bone) {
    if (bone_bounds_[bone].empty()) continue;
    const mat4& m = palette[bone];
    const vec3 centre = transform_point(m, bone_bounds_[bone].centre());
    const vec3 half = mat3(abs(m[0]), abs(m[1]), abs(m[2])) * (0.5f * bone_bounds_[bone].size());
    bounds.add(Aabb{centre - half, centre + half});
  }
  return bounds;
}

lanes::Vectors SkinPoints::posed_block(const Palette& palette, int block) const {
  const lanes::Vectors& rest = rest_[block];
  lanes::Vectors sum;
  for (int index = starts_[block]; index < starts_[block + 1]; ++index) {
    const Share& share = shares_[index];
    const mat4& m = palette[share.bone];
    for (int i = 0; i < lanes::width; ++i) {
      const vec3 moved =
          vec3(m[0]) * rest.x[i] + vec3(m[1]) * rest.y[i] + vec3(m[2]) * rest.z[i] + vec3(m[3]);
      sum.set(i, sum[i] + moved * share.weights[i]);
    }
  }
  return sum;
}

ALSO_FOR_AVX2 void SkinPoints::pose(const Palette& palette, std::vector<vec3>& positions) const {
  positions.resize(rest_.size() * lanes::width);
  for (int block = 0; block < count_of(rest_); ++block) {
    const lanes::Vectors posed = posed_block(palette, block);
    for (int i = 0; i < lanes::width; ++i) positions[block * lanes::width + i] = posed[i];
  }
  positions.resize(vertices_.size());
}

ALSO_FOR_AVX2 void SkinPoints::pose(const Palette& palette, int first_leaf,
                                    std::span<lanes::Triangles> leaves) const {
  int block = 3 * first_leaf;
  for (lanes::Triangles& leaf : leaves) {
    for (lanes::Vectors* corners : {&leaf.a, &leaf.b, &leaf.c})
      *corners = posed_block(palette, block++);
  }
}

}  // namespace elbowroom
