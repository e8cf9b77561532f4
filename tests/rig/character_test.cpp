#include "rig/character.hpp"

#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace elbowroom::test {
namespace {

/// The fewest joints that make a humanoid, and one triangle.
Model stick_figure(const std::string& prefix = "") {
  Model model{.name = "stick", .materials = {{}}};
  const auto add = [&](const std::string& name, int parent, vec3 offset) {
    return model.skeleton.add(prefix + name, parent, {.translation = offset});
  };
  const int hips = add("Hips", no_bone, {0, 1, 0});
  const int spine = add("Spine", hips, {0, 0.25f, 0});
  add("Head", spine, {0, 0.25f, 0.125f});
  for (const std::string side : {"Left", "Right"}) {
    const vec3 out(side == "Left" ? 0.25f : -0.25f, 0, 0);
    const vec3 down(0, -0.5f, 0);
    add(side + "Hand", add(side + "ForeArm", add(side + "Arm", spine, out), out), out);
    add(side + "Foot", add(side + "Leg", add(side + "UpLeg", hips, out), down), down);
  }
  Influences influences;
  influences.add(spine, 1);
  model.meshes = {{.positions = {{0, 1, 0}, {0.25f, 1, 0}, {0, 1.5f, 0}},
                   .normals = std::vector(3, z_axis),
                   .influences = std::vector(3, influences),
                   .faces = {{0, 1, 2}}}};
  return model;
}

std::string id_of(const Model& model) { return value_of(make_character(model)).id; }

}  // namespace

// Users' radii are filed under the id, so a change here loses them all.
TEST_CASE("character: the id never changes") {
  // FNV-1a of "Hips<-1;Spine<0;" and so on for each bone, and then
  // "1.50e+00 1.50e+00 1.25e-01;1;2.50e-01 5.00e-01 0.00e+00;".
  CHECK(id_of(stick_figure()) == "db718a23897c9782");
}

TEST_CASE("character: the id comes from the skeleton and mesh, not from names of files") {
  const std::string id = id_of(stick_figure());
  Model model = stick_figure("mixamorig4:");
  model.name = "moved";
  CHECK(id_of(model) == id);
  SECTION("another mesh") { model.meshes[0].positions[1].x = 0.4f; }
  SECTION("another skeleton") { model.skeleton.rest[2].translation.y = 0.4f; }
  SECTION("no mesh") { model.meshes.clear(); }
  CHECK(id_of(model) != id);
}

TEST_CASE("character: an unsound model is refused, with the cause") {
  Model model = stick_figure();
  std::string cause;
  SECTION("a bone that is nowhere") {
    model.skeleton.rest[1].translation.x = infinity;
    cause = "'Spine'";
  }
  SECTION("a limb with no length") {
    model.skeleton.rest[4].translation = vec3(0);
    cause = "LeftArm has no length";
  }
  SECTION("a face past the last vertex") {
    model.meshes[0].faces[0][2] = 3;
    cause = "broken face";
  }
  SECTION("weights that don't sum to 1") {
    model.meshes[0].influences[0].weights[0] = 0.5f;
    cause = "weights";
  }
  CHECK(mentions(error_of(make_character(model)), {cause}));
}

TEST_CASE("character: every joint that a rig has is mapped, whatever it is called") {
  for (const Quirks& quirks : all_quirks()) {
    const Character rig = make_rig(quirks);
    int mapped = 0;
    for (const Joint joint : all_joints) {
      if (!rig.humanoid.has(joint)) continue;
      ++mapped;
      CHECK(rig.skeleton.names[rig.humanoid.bones[joint]] ==
            quirks.prefix + name_of(joint) + quirks.suffix);
    }
    CHECK(mapped == (quirks.fewest_joints ? 20 : 65));
  }
}

}  // namespace elbowroom::test
