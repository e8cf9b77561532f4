#include "rig/retarget.hpp"

#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace elbowroom::test {

using enum Joint;

TEST_CASE("retarget: a clip has the same angles and path on any rig, from any rig") {
  const Angles angles{{Hips, {5, 30, 0}},         {Spine1, {20, 10, -5}},
                      {LeftArm, {70, 20, 30}},    {LeftForeArm, {0, 0, 100}},
                      {RightHand, {30, 100, 10}}, {RightUpLeg, {60, 0, -10}}};
  const auto check = [&](const Quirks& from, const Quirks& to) {
    CAPTURE(from.label, to.label);
    const Character source = make_rig(from);
    const Character target = make_rig(to);
    Clip clip = clip_towards(source, angles, 3, 24);
    clip.frames.back()[0].translation.z += 2 * from.size;

    const Clip result = retarget(clip, source, target);
    REQUIRE(result.frame_count() == 3);
    CHECK(result.fps == 24);
    const Pose wanted = posed(target, angles);
    for (const Joint joint : all_joints) {
      if (!target.humanoid.has(joint)) continue;
      CAPTURE(name_of(joint));
      const int bone = target.humanoid.bones[joint];
      CHECK(is_near(result.frames.back()[bone].rotation, wanted[bone].rotation, 0.05f));
    }
    CHECK(is_near(position_in(target, result.frames.back(), Hips) / to.size, {0, 0.89f, 2}, 1e-3f));
  };
  for (const Quirks& quirks : all_quirks()) {
    check({}, quirks);
    check(quirks, {});
  }
}

TEST_CASE("retarget: feet stay on the ground on legs of other proportions") {
  const Character source = make_rig();
  Clip squat = clip_towards(
      source,
      on_both_sides({{LeftUpLeg, {85, 0, 0}}, {LeftLeg, {-100, 0, 0}}, {LeftFoot, {15, 0, 0}}}), 8);
  for (Pose& pose : squat.frames) {
    pose[0].translation.y += 0.1f - position_in(source, pose, LeftFoot).y;
  }
  for (const float shin_length : {0.4f, 1.8f}) {
    for (const float size : {0.017f, 6.0f}) {
      CAPTURE(shin_length, size);
      const Character target = make_rig({.size = size, .shin_length = shin_length});
      for (const Pose& pose : retarget(squat, source, target).frames) {
        CHECK(is_near(position_in(target, pose, LeftFoot).y / size, 0.1, 0.002));
        CHECK(is_near(position_in(target, pose, RightFoot).y / size, 0.1, 0.002));
      }
    }
  }
}

TEST_CASE("retarget: a leap grows with the character") {
  const Character source = make_rig();
  const Character target = make_rig({.size = 3});
  Clip leap{.frames = {source.skeleton.rest}};
  leap.frames[0][0].translation.y += 0.5f;
  const Pose pose = retarget(leap, source, target).frames[0];
  CHECK(is_near(position_in(target, pose, LeftFoot).y, 3 * (0.1 + 0.5), 1e-3));
}

TEST_CASE("retarget: bones outside the humanoid follow their namesakes, or ride along") {
  const Character caped = make_rig({.extra_bones = true});
  const Character target = make_rig({.prefix = "boss:", .extra_bones = true});
  const quat flap = angleAxis(0.5f, x_axis);
  Clip clip{.frames = {caped.skeleton.rest}};
  clip.frames[0].back().rotation = flap;
  CHECK(is_near(retarget(clip, caped, target).frames[0].back().rotation, flap, 1e-2f));

  const Character plain = make_rig();
  const Clip bow = clip_towards(plain, {{Spine2, {40, 0, 0}}}, 2);
  CHECK(retarget(bow, plain, target).frames[1].back() == target.skeleton.rest.back());
}

}  // namespace elbowroom::test
