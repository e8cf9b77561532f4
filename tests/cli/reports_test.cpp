#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "support/checks.hpp"
#include "support/program.hpp"
#include "support/rigs.hpp"
#include "support/text_fbx.hpp"

namespace elbowroom::test {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

Json report(Words arguments, const Environment& environment = {}) {
  arguments.emplace_back("--json");
  const Outcome outcome = run_elbowroom(arguments, environment);
  CAPTURE(arguments, outcome.err);
  REQUIRE(outcome.status == 0);
  return Json::parse(outcome.out);
}

vec3 joint_in(const Json& pose, const char* joint, const char* what = "angles") {
  const auto [x, y, z] = pose.at("joints").at(joint).at(what).get<std::array<float, 3>>();
  return {x, y, z};
}

float deepest_in(const Json& pose) {
  float deepest = 0;
  for (const Json& contact : pose.at("contacts")) {
    deepest = std::max(deepest, contact.at("depth_m").get<float>());
  }
  return deepest;
}

/// A rig of twice life size whose left arm rises by 60° in a second.
struct GiantFile {
  ScratchFolder folder;
  Character rig = make_rig({.prefix = "mixamorig4:", .size = 2, .fewest_joints = true});
  std::string file = to_text(folder.with(
      "Zoë's giant.fbx", text_fbx(rig, {clip_towards(rig, {{Joint::LeftArm, {-60, 0, 0}}}, 25, 24)},
                                  {.texture_path = "lost.png"})));
};

}  // namespace

TEST_CASE_METHOD(GiantFile, "info: joints and their mapping, meshes, clips, height and warnings") {
  const Json info = report({"info", file});
  CHECK(info.at("joints").size() == 20);
  CHECK(info.at("joints").at(0).at("name") == "mixamorig4:Hips");
  CHECK(info.at("joints").at(0).at("mapped_to") == "Hips");
  CHECK(info.at("meshes").at(0).at("triangles") == 20 * 12);
  CHECK(info.at("clips").at(0).at("frames") == 25);
  CHECK(info.at("clips").at(0).at("fps") == 24);
  CHECK(is_near(info.at("height_m").get<double>(), 2 * 1.73, 0.02));
  CHECK(mentions(info.at("warnings").dump(), {"lost.png"}));

  const Outcome text = run_elbowroom({"info", file});
  CHECK(text.status == 0);
  CHECK(mentions(text.out,
                 {"mixamorig4:LeftArm", "240 triangles", "25 frames at 24 fps", "Height: 3.4"}));
  CHECK(mentions(text.err, {"warning", "lost.png"}));
}

TEST_CASE_METHOD(GiantFile, "pose: angles and positions at the file's own size, at a time") {
  const Json pose = report({"pose", file, "--time", "0.5"});
  CHECK(pose.at("joints").size() == 20);
  CHECK(is_near(joint_in(pose, "LeftArm"), {-30, 0, 0}, 0.01f));
  CHECK(is_near(joint_in(pose, "LeftHand", "position"),
                2.0f * vec3(0.225f + 0.52f * 0.866025f, 1.305f + 0.52f * 0.5f, 0), 1e-3f));
  CHECK(is_near(joint_in(report({"pose", "builtin", file, "--time", "1"}), "LeftArm"), {-60, 0, 0},
                0.01f));

  const Outcome late = run_elbowroom({"pose", file, "--time", "5"});
  CHECK(late.status == 0);
  CHECK(mentions(late.out, {"LeftArm", "-60.0"}));
  CHECK(mentions(late.err, {"ends at 1.000 s"}));
}

TEST_CASE("pose: --raw skips limits and collision, and --no-collision only that") {
  const auto pose_with = [](const Words& flags) {
    Words arguments{
        "pose",  "builtin",       "--set", "LeftArm=70,30,10", "--set", "LeftForeArm=0,0,90",
        "--set", "LeftLeg=90,0,0"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return report(arguments);
  };
  const Json raw = pose_with({"--raw"});
  CHECK(is_near(joint_in(raw, "LeftLeg"), {90, 0, 0}, 0));
  CHECK(is_near(joint_in(raw, "LeftArm"), {70, 30, 10}, 0));
  CHECK(deepest_in(raw) > 0.03f);
  CHECK(mentions(raw.at("contacts").at(0).at("a").dump(), {"Left"}));

  const Json limited = pose_with({"--no-collision"});
  CHECK(is_near(joint_in(limited, "LeftLeg"), {default_limits()[Joint::LeftLeg][0].max, 0, 0}, 0));
  CHECK(is_near(joint_in(limited, "LeftArm"), {70, 30, 10}, 0));
  CHECK(deepest_in(limited) > 0.03f);

  const Json pushed = pose_with({});
  CHECK(deepest_in(pushed) < 0.002f);
  // The angles that are printed are those of the pose that is printed.
  const auto as_set = [&](const char* joint) {
    const vec3 angles = joint_in(pushed, joint);
    return std::format("{}={},{},{}", joint, angles.x, angles.y, angles.z);
  };
  const Json again = report(
      {"pose", "builtin", "--raw", "--set", as_set("LeftArm"), "--set", as_set("LeftForeArm")});
  CHECK(is_near(joint_in(again, "LeftHand", "position"), joint_in(pushed, "LeftHand", "position"),
                1e-4f));
}

TEST_CASE("pose: settings come from --settings, never from the user's folder") {
  const ScratchFolder folder;
  const std::string settings = to_text(folder.with("elbowroom/settings.json", R"(
    {"version": 1, "limits": {"LeftArm": {"x": {"enabled": true, "min": -60, "max": 60},
      "y": {"min": -30, "max": 30}, "z": {"min": -60, "max": 60}}}})"));
  const Words pose{"pose", "builtin", "--no-collision", "--set", "LeftArm=60,0,60"};
  CHECK(is_near(joint_in(report(pose, {{"XDG_CONFIG_HOME", to_text(folder.path())}}), "LeftArm"),
                {60, 0, 60}, 0));
  for (const int position : {0, 5}) {
    Words arguments = pose;
    arguments.insert(arguments.begin() + position, {"--settings", settings});
    CHECK(is_near(joint_in(report(arguments), "LeftArm"), {46.8f, -7.3f, 51.3f}, 0));
  }
}

TEST_CASE("pose: a radius for a capsule that the character doesn't have is pointed out") {
  const ScratchFolder folder;
  const std::string id = report({"info", "builtin"}).at("id");
  const Json settings{{"characters", {{id, {{"radii", {{"head", 0.2}}}}}}}};
  const Outcome outcome = run_elbowroom(
      {"pose", "builtin", "--settings", to_text(folder.with("mine.json", settings.dump()))});
  CHECK(outcome.status == 0);
  CHECK(mentions(outcome.err, {"mine.json", "'head'", "did you mean 'Head'"}));
}

TEST_CASE_METHOD(GiantFile, "convert: the clip on that character, with no limits") {
  const std::string tight = to_text(folder.with(
      "tight.json", R"({"clampClips": true, "limits": {"LeftArm": {"x": {"min": -10}}}})"));
  const std::string output = to_text(folder / "out.glb");
  CHECK(report({"convert", "builtin", file, "--settings", tight, "-o", output}).at("output") ==
        output);
  const Json pose = report({"pose", output, "--time", "1", "--raw"});
  CHECK(pose.at("joints").size() == 65);
  CHECK(is_near(joint_in(pose, "LeftArm"), {-60, 0, 0}, 0.05f));
}

}  // namespace elbowroom::test
