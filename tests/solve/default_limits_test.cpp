#include "io/scene_loader.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"

namespace elbowroom::test {
namespace {

using enum Joint;

}  // namespace

TEST_CASE("default limits: are on, usable, mirrored, and admit the T-pose") {
  for (const Joint joint : all_joints) {
    CAPTURE(name_of(joint));
    CHECK(is_near(limit_angles(default_limits(), joint, vec3(0)), vec3(0), 0));
    for (int axis = 0; axis < 3; ++axis) {
      const AxisLimit& limit = default_limits()[joint][axis];
      CHECK(limit.enabled);
      CHECK(check_range(joint, axis, limit));
      const AxisLimit image = axis == 0 ? limit : AxisLimit{true, -limit.max, -limit.min};
      CHECK(default_limits()[mirrored(joint)][axis] == image);
    }
  }
}

TEST_CASE("default limits: hold the extremes of the spec's 32 Mixamo clips") {
  struct Extremes {
    Joint joint;
    vec3 min, max;
  };
  for (const auto& [joint, min, max] : {Extremes{LeftArm, {-35, -99, -56}, {90, 90, 100}},
                                        {LeftForeArm, {-2, -3, 0}, {6, 9, 150}},
                                        {LeftHand, {-70, -127, -62}, {57, 94, 64}},
                                        {LeftUpLeg, {-23, -46, -22}, {102, 30, 52}},
                                        {LeftLeg, {-147, -17, -13}, {6, 12, 12}}}) {
    for (int axis = 0; axis < 3; ++axis) {
      CAPTURE(name_of(joint), axis);
      CHECK(default_limits()[joint][axis].min <= min[axis]);
      CHECK(default_limits()[joint][axis].max >= max[axis]);
    }
  }
}

TEST_CASE("default limits: an elbow or a knee can't bend backwards") {
  const Character rig = make_rig({.has_skin = false});
  const auto forwards = [&](Joint joint, Joint end, vec3 angles) {
    const Pose pose = posed(rig, {{joint, limit_angles(default_limits(), joint, angles)}});
    return normalize(position_in(rig, pose, end) - position_in(rig, pose, joint)).z;
  };
  const float slack = std::sin(glm::radians(10.0f));
  for (const Side side : both_sides) {
    for (const float angle : {-170.0f, -90.0f, -30.0f, 30.0f, 90.0f, 170.0f}) {
      CHECK(forwards(on(side, LeftForeArm), on(side, LeftHand), z_axis * angle) > -slack);
      CHECK(forwards(on(side, LeftLeg), on(side, LeftFoot), x_axis * angle) < slack);
    }
  }
}

// Captures on the floor have a few joints that no body could turn so far, such as a toe at 120°.
TEST_CASE("corpus: the default limits hold 999 in 1,000 of the clips' rotations, also on x-bot") {
  int rotations = 0;
  int outside = 0;
  const auto count = [&](const Character& character, const Clip& clip) {
    const PoseSpace space(character);
    for (const Joint joint : all_joints) {
      if (!character.humanoid.has(joint)) continue;
      rotations += clip.frame_count();
      for (const Pose& pose : clip.frames)
        outside +=
            excess_deg(joint, default_limits()[joint], space.rotation(pose, joint)) > 0 ? 1 : 0;
    }
  };
  const Actor x_bot{value_of(load_source(corpus_file("characters/x-bot.fbx"))).character};
  for (const auto& file : corpus_files("clips")) {
    CAPTURE(file);
    const Source source = value_of(load_source(file));
    count(source.character, source.takes.at(0)->clip);
    count(x_bot.character, *cast(source.takes.at(0), x_bot).motion);
  }
  CHECK(outside * 1000 < rotations);
}

TEST_CASE("corpus: each joint's X points as x-bot's own does") {
  const Character x_bot = value_of(load_source(corpus_file("characters/x-bot.fbx"))).character;
  const ModelPose rest = to_model(x_bot.skeleton, x_bot.skeleton.rest);
  for (const Joint joint : all_joints) {
    if (is_tip(joint)) continue;
    CAPTURE(name_of(joint));
    // The frame's +Y is the line to the child, which leans from the bone's own +Y.
    CHECK(is_near(PoseSpace(x_bot).frame(x_bot.humanoid.reference_model, joint) * x_axis,
                  x_bot.humanoid.rotation(rest, joint) * x_axis, 0.15f));
  }
}

}  // namespace elbowroom::test
