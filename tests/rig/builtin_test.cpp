#include "rig/builtin/builtin.hpp"

#include <algorithm>
#include <map>

#include <catch2/catch_test_macros.hpp>

#include "geometry/capsule.hpp"
#include "geometry/rotation.hpp"
#include "geometry/triangle_tree.hpp"
#include "rig/angles.hpp"
#include "rig/pose_space.hpp"
#include "rig/skinning.hpp"

namespace elbowroom {
namespace {

using enum Joint;

constexpr std::array<BodyShape, 5> shapes{{
    {},
    {.belly = 0.5f, .arm_length = 1.1f},
    {.belly = 1.5f, .arm_length = 0.7f},
    {.head = 2, .skirt = 1},
    {.belly = 1.25f, .head = 1.4f, .arm_length = 0.85f, .skirt = 0.4f},
}};

/// Whether each edge is run along as often one way as the other.
bool is_closed(const Mesh& mesh) {
  std::map<std::pair<uint32_t, uint32_t>, int> balance;
  for (const Face& face : mesh.faces) {
    for (size_t i = 0; i < 3; ++i) {
      const uint32_t from = face[i];
      const uint32_t to = face[(i + 1) % 3];
      balance[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

/// The bounds, at rest, of the skin between two heights.
Aabb bounds_of(const Character& character, float bottom = -infinity, float top = infinity) {
  Aabb bounds;
  for (const Mesh& mesh : character.meshes) {
    for (const vec3 position : mesh.positions) {
      if (position.y >= bottom && position.y <= top) bounds.add(position);
    }
  }
  return bounds;
}

/// How deep the forearms and hands lie in the rest of the skin.
float clipping_depth(const Character& character, const Pose& pose) {
  const Palette palette = palette_of(to_model(character.skeleton, pose), character.inverse_rest);
  std::vector<vec3> positions;
  std::vector<Joint> owners;
  std::vector<Face> body_faces;
  for (const Mesh& mesh : character.meshes) {
    const auto first = static_cast<uint32_t>(positions.size());
    std::ranges::copy(skinned_positions(mesh, palette), std::back_inserter(positions));
    for (const Influences& influences : mesh.influences) {
      owners.push_back(character.humanoid.owners[influences.bones[0]].value_or(Hips));
    }
    for (const Face& face : mesh.faces) {
      if (arm_of(owners[first + face[0]])) continue;
      body_faces.push_back({first + face[0], first + face[1], first + face[2]});
    }
  }
  const TriangleTree body(positions, body_faces);
  float depth = 0;
  for (size_t i = 0; i < positions.size(); i += 23) {
    const bool below_elbow = arm_of(owners[i]) && on(Side::Left, owners[i]) != LeftArm;
    if (!below_elbow || body.winding_number(positions[i]) < 0.5f) continue;
    if (const auto nearest = body.nearest(positions[i])) depth = std::max(depth, nearest->distance);
  }
  return depth;
}

/// The depth in the middle of each pose that the demo holds.
std::vector<float> depths_on_beats(const BodyShape& shape) {
  const Character character = make_builtin_character(shape);
  const Clip clip = make_demo_clip(character);
  std::vector<float> depths;
  for (int frame = 3; frame < clip.frame_count(); frame += 15) {
    depths.push_back(clipping_depth(character, clip.frames[frame]));
  }
  return depths;
}

bool lies_within(vec3 angles, vec3 low, vec3 high) {
  constexpr float slack_deg = 0.01f;
  return all(greaterThanEqual(angles, low - slack_deg)) &&
         all(lessThanEqual(angles, high + slack_deg));
}

TEST_CASE("The built-in character has all of Mixamo's joints and rests in the T-pose",
          "[builtin]") {
  for (const BodyShape& shape : shapes) {
    const Character character = make_builtin_character(shape);
    const Humanoid& body = character.humanoid;
    const ModelPose rest = to_model(character.skeleton, character.skeleton.rest);
    for (const Joint joint : all_joints) {
      CAPTURE(name_of(joint));
      REQUIRE(body.has(joint));
      CHECK(character.skeleton.names[body.bones[joint]] == "mixamorig:" + name_of(joint));
      CHECK(distance(body.position(rest, joint), body.reference_position(joint)) < 1e-5f);
      CHECK(angle_between_deg(body.rotation(body.reference_model, joint), standard_frame(joint)) <
            0.1f);
      CHECK(distance(body.long_axes[joint], y_axis) < 1e-3f);
    }
    CHECK(std::abs(bounds_of(character).min.y) < 1e-6f);
  }
}

TEST_CASE("The built-in character's meshes are closed and face outwards", "[builtin]") {
  for (const BodyShape& shape : shapes) {
    for (const Mesh& mesh : make_builtin_character(shape).meshes) {
      CAPTURE(shape.belly, shape.head, mesh.name);
      CHECK(is_closed(mesh));
      float volume = 0;
      float area = 0;
      float area_against_normals = 0;
      for (const Face& face : mesh.faces) {
        const Triangle triangle = triangle_of(face, mesh.positions);
        const vec3 outwards = triangle.area_vector();
        volume += dot(triangle.a, outwards) / 3;
        area += length(outwards);
        if (dot(outwards, triangle_of(face, mesh.normals).centre()) < 0) {
          area_against_normals += length(outwards);
        }
      }
      CHECK(volume > 0);
      CHECK(area_against_normals < 0.001f * area);
    }
  }
}

TEST_CASE("The built-in character is light, life-sized and the same every time", "[builtin]") {
  const Character character = make_builtin_character();
  const Character again = make_builtin_character();
  size_t triangles = 0;
  for (size_t i = 0; i < character.meshes.size(); ++i) {
    triangles += character.meshes[i].faces.size();
    CHECK((character.meshes[i].positions == again.meshes[i].positions));
    CHECK((character.meshes[i].influences == again.meshes[i].influences));
  }
  CHECK(triangles < 31'000);
  CHECK(character.name == "builtin");
  CHECK(std::abs(character.humanoid.height_m - 1.75f) < 0.03f);
}

TEST_CASE("Each factor of a body shape changes what it names", "[builtin]") {
  const Character usual = make_builtin_character();
  const auto belly_front = [](const Character& body) { return bounds_of(body, 0.9f, 1.2f).max.z; };
  CHECK(belly_front(make_builtin_character({.belly = 0.5f})) < belly_front(usual) - 0.1f);
  CHECK(belly_front(make_builtin_character({.belly = 1.5f})) > belly_front(usual) + 0.1f);

  const auto head_width = [](const Character& body) { return bounds_of(body, 1.45f).size().x; };
  CHECK(std::abs(head_width(make_builtin_character({.head = 2})) / head_width(usual) - 2) < 0.01f);

  const auto reach = [](const Character& body) {
    return distance(body.humanoid.reference_position(LeftArm),
                    body.humanoid.reference_position(LeftHand));
  };
  const Character short_armed = make_builtin_character({.arm_length = 0.7f});
  CHECK(std::abs(reach(short_armed) / reach(usual) - 0.7f) < 1e-3f);
  CHECK(bounds_of(short_armed).max.x < bounds_of(usual).max.x - 0.15f);

  const auto at_knees = [](const Character& body) { return bounds_of(body, 0.4f, 0.55f).size().x; };
  CHECK(at_knees(make_builtin_character({.skirt = 1})) > at_knees(usual) + 0.15f);
}

TEST_CASE("The demo loops, with its feet planted and no sudden jump", "[builtin]") {
  const Character character = make_builtin_character();
  const Humanoid& body = character.humanoid;
  const Clip clip = make_demo_clip(character);
  REQUIRE(validate(clip, character.skeleton));
  CHECK(clip.duration_s() == 8);
  CHECK((clip.frames.front() == clip.frames.back()));
  for (int frame = 1; frame < clip.frame_count(); ++frame) {
    CAPTURE(frame);
    const Pose& pose = clip.frames[frame];
    const ModelPose model = to_model(character.skeleton, pose);
    for (const Joint joint : {LeftFoot, LeftToeEnd, RightFoot, RightToeEnd}) {
      CHECK(distance(body.position(model, joint), body.reference_position(joint)) < 1e-3f);
    }
    float fastest_deg = 0;
    for (int bone = 0; bone < count_of(pose); ++bone) {
      const quat before = clip.frames[frame - 1][bone].rotation;
      fastest_deg = std::max(fastest_deg, angle_between_deg(before, pose[bone].rotation));
    }
    CHECK(fastest_deg < 36);
  }
}

TEST_CASE("The demo keeps each arm within its limits and clear of the other", "[builtin]") {
  const Character character = make_builtin_character();
  const PoseSpace space(character);
  const Clip clip = make_demo_clip(character);
  for (int frame = 0; frame < clip.frame_count(); ++frame) {
    CAPTURE(frame);
    const ModelPose model = to_model(character.skeleton, clip.frames[frame]);
    SideMap<std::array<Capsule, 2>> limbs;
    for (const Side side : both_sides) {
      const auto angles = [&](Joint joint) {
        const vec3 own = to_swing_twist(space.rotation(clip.frames[frame], on(side, joint)));
        return side == Side::Left ? own : mirrored(own);
      };
      const vec3 arm = angles(LeftArm);
      CHECK(length(vec2(arm.x / (arm.x < 0 ? 95.0f : 110.0f),
                        arm.z / (arm.z < 0 ? 65.0f : 135.0f))) <= 1);
      CHECK(std::abs(arm.y) <= 100);
      CHECK(lies_within(angles(LeftForeArm), {0, 0, 0}, {0, 0, 150}));
      CHECK(lies_within(angles(LeftHand), {-85, -135, -65}, {85, 110, 65}));

      const auto at = [&](Joint joint) {
        return space.humanoid().position(model, on(side, joint));
      };
      limbs[side] = {
          {{at(LeftForeArm), at(LeftHand), 0.05f}, {at(LeftHand), at(LeftHandMiddle4), 0.04f}}};
    }
    for (const Capsule& left : limbs[Side::Left]) {
      for (const Capsule& right : limbs[Side::Right]) CHECK(overlap(left, right).depth < 0);
    }
  }
}

TEST_CASE("The demo starts clear, then sinks into the belly in about half its poses", "[builtin]") {
  const std::vector<float> depths = depths_on_beats({});
  CHECK(depths[0] == 0);
  CHECK(depths[1] > 0.04f);
  const auto clipping = std::ranges::count_if(depths, [](float depth) { return depth > 0.04f; });
  CHECK(clipping >= 7);
  CHECK(clipping <= 10);
  CHECK(std::ranges::max(depths) < 0.08f);
}

TEST_CASE("The demo doesn't clip on a slim body", "[builtin]") {
  CHECK(std::ranges::max(depths_on_beats({.belly = 0.5f})) == 0);
}

}  // namespace
}  // namespace elbowroom
