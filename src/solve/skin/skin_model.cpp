#include "solve/skin/skin_model.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "solve/skin/arm_points.hpp"

namespace elbowroom {
namespace {

Surface make_surface(const WeldedSkin& skin, const std::vector<bool>& is_outer,
                     std::optional<Side> arm) {
  std::vector<Face> all;
  std::vector<Face> outer;
  for (size_t index = 0; index < skin.faces.size(); ++index) {
    const Face& face = skin.faces[index];
    const auto belongs = [&](uint32_t corner) { return arm_of(skin.vertices[corner].part) == arm; };
    if (!std::ranges::all_of(face, belongs)) continue;
    all.push_back(face);
    if (is_outer[index]) outer.push_back(face);
  }
  if (outer.size() >= all.size() * 98 / 100) outer.clear();
  Surface surface;
  parallel_for(2, [&](int layer) {
    (layer == 0 ? surface.all : surface.outer) = SkinFaces(skin, layer == 0 ? all : outer);
  });
  return surface;
}

}  // namespace

Result<SkinModel> make_skin_model(const Character& character, const IgnoredSkin& ignored) {
  if (auto humanoid = require_humanoid(character); !humanoid) return fail(humanoid);
  if (character.meshes.empty()) return fail("it has no mesh, so there is no skin to measure");
  const Humanoid& body = character.humanoid;
  WeldedSkin skin = weld(character, ignored);
  const std::vector<bool> is_outer = find_outer_faces(skin, character);
  SkinModel model{.character = &character, .cm_per_m = 100 / body.scale};
  model.trunk = make_surface(skin, is_outer, std::nullopt);
  std::vector<vec3> rest;
  rest.reserve(skin.vertices.size());
  for (const WeldedSkin::Vertex& vertex : skin.vertices) rest.push_back(vertex.rest);
  TriangleTree resting_trunk = model.trunk.all.tree();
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
