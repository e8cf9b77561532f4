#include "support/checks.hpp"
#include "support/skin.hpp"

namespace elbowroom::test {
namespace {

using enum Joint;

/// A box on one joint of a rig in its T-pose.
Mesh box(const Character& rig, const std::string& name, Joint joint, const Aabb& bounds) {
  Mesh mesh{.name = name};
  for (int corner = 0; corner < 8; ++corner) {
    mesh.positions.push_back(
        mix(bounds.min, bounds.max, vec3(corner & 1, corner >> 1 & 1, corner >> 2)));
    mesh.normals.push_back(y_axis);
    mesh.influences.emplace_back().add(rig.humanoid.bones[joint], 1);
  }
  for (const auto& [a, b, c, d] : std::to_array<std::array<uint32_t, 4>>(
           {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}})) {
    mesh.faces.insert(mesh.faces.end(), {{a, b, c}, {a, c, d}});
  }
  return mesh;
}

Mesh inside_out(Mesh mesh) {
  for (Face& face : mesh.faces) std::swap(face[1], face[2]);
  return mesh;
}

/// A trunk so wide that in the T-pose the left hand, a small cube, is `depth_m` inside its side.
struct Boxes {
  explicit Boxes(float depth_m) {
    const vec3 wrist = rig.humanoid.reference_position(LeftHand);
    hand = box(rig, "hand", LeftHand, Aabb{wrist, wrist}.expanded(0.01f));
    trunk = {{-0.3f, 0.5f, -0.3f}, {wrist.x - 0.01f + depth_m, 1.7f, 0.3f}};
  }

  [[nodiscard]] Mesh shell(float inset_m, const std::string& name = "trunk") const {
    return box(rig, name, Spine, trunk.expanded(-inset_m));
  }

  /// In metres at the rig's own size.
  [[nodiscard]] float depth_in(std::vector<Mesh> meshes, const IgnoredSkin& ignored = {}) const {
    meshes.push_back(hand);
    Skinned skinned(
        value_of(make_character(
            {.skeleton = rig.skeleton, .meshes = meshes, .materials = {{.name = "cloth"}}})),
        ignored);
    return skinned.deepest({}).depth_cm / skinned.model.cm_per_m;
  }

  Character rig = make_rig({.has_skin = false});
  Mesh hand;
  Aabb trunk;
};

}  // namespace

TEST_CASE("check: the depth is the deepest vertex's distance from the surface") {
  const Boxes boxes(0.05f);
  CHECK(is_near(boxes.depth_in({boxes.shell(0)}), 0.05, 1e-4));
  const Boxes apart(-0.002f);
  CHECK(apart.depth_in({apart.shell(0)}) == 0);
}

TEST_CASE("check: open, layered, hollow and inside-out meshes give the same depth") {
  const Boxes boxes(0.05f);
  Mesh open = boxes.shell(0);
  open.faces.erase(open.faces.begin() + 4, open.faces.begin() + 6);  // The bottom.
  CHECK(is_near(boxes.depth_in({open}), 0.05, 1e-4));
  CHECK(is_near(boxes.depth_in({boxes.shell(0), boxes.shell(0.02f)}), 0.05, 1e-4));
  CHECK(is_near(boxes.depth_in({boxes.shell(0), inside_out(boxes.shell(0.005f))}), 0.05, 1e-4));
  CHECK(is_near(boxes.depth_in({inside_out(boxes.shell(0))}), 0.05, 1e-4));
}

TEST_CASE("check: ignored meshes and joints are no obstacle") {
  const Boxes boxes(0.05f);
  const std::vector meshes{boxes.shell(0, "cape"), boxes.shell(0.03f)};
  CHECK(is_near(boxes.depth_in(meshes, {.meshes = {"cape"}}), 0.02, 1e-4));
  const std::vector on_head{box(boxes.rig, "hair", Head, boxes.trunk), boxes.shell(0.03f)};
  CHECK(is_near(boxes.depth_in(on_head), 0.05, 1e-4));
  CHECK(is_near(boxes.depth_in(on_head, {.joints = {"Neck"}}), 0.02, 1e-4));
}

TEST_CASE("check: a character with nothing to measure says so") {
  CHECK(mentions(error_of(make_skin_model(make_rig({.has_skin = false}))), {"no mesh"}));
  const Character& builtin = builtin_actor()->character;
  IgnoredSkin everything;
  for (const Material& material : builtin.materials) everything.materials.insert(material.name);
  CHECK(mentions(error_of(make_skin_model(builtin, everything)), {"no skin on its arms"}));
}

TEST_CASE("check: it agrees with testing every face, and names the parts") {
  Skinned body;
  const Clip clip = start_of_demo(body.character, 60);
  const ClipCheck check = check_clip(body.skins, clip);
  int clear = 0;
  int deep = 0;
  for (int frame = 0; frame < clip.frame_count(); frame += 16) {
    CAPTURE(frame);
    const float depth_cm = check.frames[frame].depth_cm();
    const int sunken = count_sunken_slowly(body.character, clip.frames[frame], 0.01f, 40);
    if (depth_cm < 1) CHECK(sunken == 0);
    if (depth_cm > 4) CHECK(sunken > 0);
    clear += depth_cm < 1 ? 1 : 0;
    deep += depth_cm > 4 ? 1 : 0;
  }
  CHECK(clear > 0);
  CHECK(deep > 0);
  const Penetration found = body.deepest(hand_in_belly());
  CHECK(arm_of(found.a) == Side::Left);
  CHECK(found.b <= Spine2);
}

TEST_CASE("check: depths are scaled to a person of 1.75 m") {
  Skinned plain(make_rig());
  Skinned tiny(make_rig({.size = 0.02f}));
  const Angles sunk{{LeftArm, {112, 0, 0}}};
  const Penetration found = plain.deepest(sunk);
  CHECK(found.depth_cm > 0.3f);
  CHECK(is_near(tiny.deepest(sunk).depth_cm, found.depth_cm, 0.02));
}

TEST_CASE("check: a hand that passes through the body between two frames is caught") {
  Skinned body;
  const Angles low_in_front{{LeftArm, {105, 0, 75}}};
  const Angles low_behind{{LeftArm, {105, 0, -75}}};
  const ClipCheck check =
      check_clip(body.skins, clip_through(body.character, {low_in_front, low_behind}, 1));
  CHECK(body.deepest(low_in_front).depth_cm < 1);
  CHECK(body.deepest(low_behind).depth_cm < 1);
  REQUIRE(check.ranges().size() == 1);
  CHECK(check.ranges()[0].between_frames);
  CHECK(check.worst_cm() > 3);
}

}  // namespace elbowroom::test
