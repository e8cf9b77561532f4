#include "solve/skin/skin_faces.hpp"

#include "geometry/rotation.hpp"
#include "solve/skin/welded_skin.hpp"
#include "support/checks.hpp"
#include "support/dice.hpp"
#include "support/skin.hpp"

namespace elbowroom::test {

TEST_CASE("skin faces: skinned where they are asked about, they answer as if skinned whole") {
  const Character character = make_builtin_character();
  const WeldedSkin skin = weld(character, {});
  const SkinFaces faces(skin, skin.faces);
  Palette palette;
  PosedFaces lazy(faces, palette);
  TriangleTree whole = faces.tree();
  Dice dice(3);
  int inside = 0;
  for (int trial = 0; trial < 4; ++trial) {
    Pose pose = character.humanoid.reference;
    for (Transform& bone : pose) bone.rotation *= from_rotation_vector(dice.in_cube(0.5f));
    palette = palette_of(to_model(character.skeleton, pose), character.inverse_rest);
    std::vector<vec3> positions;
    positions.reserve(skin.vertices.size());
    for (const auto& vertex : skin.vertices)
      positions.push_back(skinned(vertex.rest, vertex.influences, palette));
    whole.refit(positions);
    for (size_t vertex = trial; vertex < positions.size(); vertex += positions.size() / 60) {
      // Afresh, so that each answer rests on the estimated bounds.
      lazy.forget_pose();
      CHECK(lazy.tree().nearest(positions[vertex], 1e-4f));
      const vec3 point = positions[vertex] + dice.in_cube(0.05f);
      CHECK(is_near(lazy.tree().nearest(point)->distance, whole.nearest(point)->distance, 1e-5));
      CHECK(is_near(lazy.tree().winding_number(point), whole.winding_number(point), 0.15));
      inside += whole.winding_number(point) > 0.5f ? 1 : 0;
    }
  }
  CHECK(inside > 20);
}

TEST_CASE("skin faces: a run of points that leaves by an opening is outside again") {
  const Skinned body;
  PosedSkin skin(body.model);
  skin.set_pose(body.character.humanoid.reference_model);
  const TriangleTree& trunk = body.model.trunk.all.tree();
  const vec3 shoulder = body.character.humanoid.reference_position(Joint::LeftArm);
  Dice dice(4);
  int found = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const vec3 from = shoulder - 0.08f * x_axis + dice.in_cube(0.04f);
    const vec3 step = 0.01f * (x_axis + dice.in_cube(0.3f));
    std::vector<vec3> points(20);
    for (int i = 0; i < count_of(points); ++i) points[i] = from + step * static_cast<float>(i);
    std::vector<Proximity> inside;
    skin.trunk().find_near(points, {}, 0, inside);
    for (const Proximity& near : inside) CHECK(trunk.winding_number(points[near.point]) > 0.55f);
    found += count_of(inside);
  }
  CHECK(found > 100);
}

}  // namespace elbowroom::test
