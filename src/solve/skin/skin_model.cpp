#include "solve/skin/skin_model.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "solve/skin/arm_points.hpp"

namespace elbowroom {
namespace {

Surface make_surface(const WeldedSkin& skin, const std::vector<bool>& is_outer,
                     std::optional<Side> arm) {
  Surface surface;
  std::vector<int> own_index(skin.vertices.size(), -1);
  std::vector<vec3> reference;
  std::vector<Face> all;
  std::vector<Face> outer;
  for (size_t index = 0; index < skin.faces.size(); ++index) {
    Face face = skin.faces[index];
    if (!std::ranges::all_of(face,
                             [&](uint32_t v) { return arm_of(skin.vertices[v].part) == arm; })) {
      continue;
    }
    for (uint32_t& corner : face) {
      if (own_index[corner] < 0) {
        own_index[corner] = count_of(reference);
        const WeldedSkin::Vertex& vertex = skin.vertices[corner];
        surface.vertices.add(vertex.rest, vertex.influences, vertex.part);
        reference.push_back(skin.reference[corner]);
      }
      corner = own_index[corner];
    }
    all.push_back(face);
    if (is_outer[index]) outer.push_back(face);
  }
  surface.all = {reference, all};
  if (outer.size() < all.size() * 98 / 100) surface.outer = {reference, outer};
  return surface;
}

}  // namespace

void SkinPoints::add(vec3 rest_position, const Influences& influences, Joint part) {
  for (int i = 0; i < max_influences && influences.weights[i] > 0; ++i) {
    weights_.push_back({influences.bones[i], influences.weights[i]});
  }
  points_.push_back({rest_position, static_cast<uint32_t>(weights_.size())});
  parts_.push_back(part);
}

void SkinPoints::pose(const Palette& palette, std::vector<vec3>& positions) const {
  positions.resize(points_.size());
  uint32_t next = 0;
  for (size_t i = 0; i < points_.size(); ++i) {
    const Point& point = points_[i];
    // Plain arrays, which compilers turn into one vector instruction a line.
    std::array<float, 4> sum{};
    for (; next < point.weights_end; ++next) {
      const float* m = &palette[weights_[next].bone][0].x;
      for (int k = 0; k < 4; ++k) {
        sum[k] +=
            (m[k] * point.rest.x + m[4 + k] * point.rest.y + m[8 + k] * point.rest.z + m[12 + k]) *
            weights_[next].weight;
      }
    }
    positions[i] = {sum[0], sum[1], sum[2]};
  }
}

Result<SkinModel> make_skin_model(const Character& character, const IgnoredSkin& ignored) {
  if (auto humanoid = require_humanoid(character); !humanoid) return fail(humanoid);
  if (character.meshes.empty()) return fail("it has no mesh, so there is no skin to measure");
  const Humanoid& body = character.humanoid;
  WeldedSkin skin = weld(character, ignored);
  const std::vector<bool> is_outer = find_outer_faces(skin, character);
  SkinModel model{.character = &character, .cm_per_m = 100 / body.scale};
  model.trunk = make_surface(skin, is_outer, std::nullopt);
  std::vector<vec3> rest;
  model.trunk.vertices.pose(Palette(character.skeleton.size(), mat4(1)), rest);
  TriangleTree resting_trunk = model.trunk.all;
  resting_trunk.refit(rest);
  parallel_for(2, [&](int index) {
    const Side side = both_sides[index];
    model.arms[side] = make_surface(skin, is_outer, side);
    model.points[side] =
        make_arm_points(skin, character, model.arms[side], resting_trunk, side, model.cm_per_m);
  });
  if (model.points[Side::Left].vertices.size() + model.points[Side::Right].vertices.size() == 0) {
    return fail("it has no skin on its arms, or all of that is ignored");
  }
  return model;
}

}  // namespace elbowroom
