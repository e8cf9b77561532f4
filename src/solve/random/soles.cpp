#include "solve/random/soles.hpp"

#include <algorithm>

#include "rig/skinning.hpp"

namespace elbowroom {

Soles::Soles(const Character& character) : character_(&character) {
  for (const Side side : both_sides) {
    for (const Joint joint : {Joint::LeftFoot, Joint::LeftToeBase, Joint::LeftToeEnd}) {
      if (!character.humanoid.has(on(side, joint))) continue;
      const std::vector<Point> points = points_of(on(side, joint));
      points_[side].insert(points_[side].end(), points.begin(), points.end());
    }
  }
  floor_m_ = lowest_m(character.humanoid.reference_model);
}

std::vector<Soles::Point> Soles::points_of(Joint joint) const {
  const Humanoid& body = character_->humanoid;
  const Palette palette = palette_of(body.reference_model, character_->inverse_rest);
  std::vector<Point> skin;
  std::vector<vec3> standing;
  for (const Mesh& mesh : character_->meshes) {
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      if (body.owners[mesh.influences[vertex].bones[0]] != joint) continue;
      skin.push_back({mesh.positions[vertex], mesh.influences[vertex]});
      standing.push_back(skinned(skin.back().rest, skin.back().influences, palette));
    }
  }
  if (skin.empty()) {
    if (!character_->meshes.empty() && on(Side::Left, joint) != Joint::LeftFoot) return {};
    const vec3 on_floor = flattened(body.reference_position(joint), y_axis);
    Point point{transform_point(inverse(palette[body.bones[joint]]), on_floor), {}};
    point.influences.add(body.bones[joint], 1);
    return {point};
  }
  // The lowest vertex for each way in which the foot may be tilted.
  constexpr std::array slopes{-3.0f, -1.0f, -0.3f, 0.0f, 0.3f, 1.0f, 3.0f};
  std::vector<Point> lowest;
  for (const float sideways : slopes) {
    for (const float forwards : slopes) {
      const auto height = [&](vec3 point) { return dot(point, vec3(sideways, 1, forwards)); };
      const Point& point = skin[std::ranges::min_element(standing, {}, height) - standing.begin()];
      if (!std::ranges::contains(lowest, point.rest, &Point::rest)) lowest.push_back(point);
    }
  }
  return lowest;
}

SideMap<float> Soles::heights_m(const ModelPose& model) const {
  const Palette palette = palette_of(model, character_->inverse_rest);
  auto heights = SideMap<float>::filled(infinity);
  for (const Side side : both_sides) {
    for (const Point& point : points_[side]) {
      const float y = skinned(point.rest, point.influences, palette).y;
      heights[side] = std::min(heights[side], y / character_->humanoid.scale - floor_m_);
    }
  }
  return heights;
}

float Soles::lowest_m(const ModelPose& model) const {
  return std::ranges::min(heights_m(model).values);
}

}  // namespace elbowroom
