#include <catch2/generators/catch_generators.hpp>

#include "io/export/export.hpp"
#include "io/files.hpp"
#include "io/project/references.hpp"
#include "io/scene_loader.hpp"
#include "support/projects.hpp"

namespace elbowroom::test {
namespace {

namespace fs = std::filesystem;

bool uses(const fs::path& project, const fs::path& character, const fs::path& clip) {
  const Scene scene = open_project(project).project.scene;
  return is_same_file(scene.actor->file, character) &&
         is_same_file(scene.clips.at(1).take->file, clip) && scene.has_moving_clip();
}

}  // namespace

TEST_CASE_METHOD(ProjectOnDisk, "project: it finds its files after a move") {
  SECTION("of the whole folder, even while the old one is still there") {
    fs::copy(folder / "work", folder / "copy é", fs::copy_options::recursive);
    CHECK(uses(folder / "copy é/routine.elbowroom", folder / "copy é/models/hero.glb",
               folder / "copy é/clips/bow.fbx"));
  }
  SECTION("of the project alone") {
    fs::rename(project.file, folder / "alone.elbowroom");
    CHECK(uses(folder / "alone.elbowroom", folder / "work/models/hero.glb",
               folder / "work/clips/bow.fbx"));
  }
  SECTION("of the files to its side") {
    fs::rename(folder / "work/models/hero.glb", folder / "work/hero.glb");
    CHECK(uses(project.file, folder / "work/hero.glb", folder / "work/clips/bow.fbx"));
  }
  SECTION("that follows a save to another folder") {
    create_directories(folder / "work/takes/2");
    project.file = folder / "work/takes/2/again.elbowroom";
    REQUIRE(save_project(project));
    CHECK(mentions(value_of(read_file(project.file)), {R"("file": "../../clips/bow.fbx")"}));
    fs::rename(folder / "work", folder / "moved");
    CHECK(uses(folder / "moved/takes/2/again.elbowroom", folder / "moved/models/hero.glb",
               folder / "moved/clips/bow.fbx"));
  }
}

TEST_CASE_METHOD(ProjectOnDisk, "project: finding one missing file finds its neighbours") {
  fs::rename(folder / "work", folder / "disk");
  fs::rename(folder / "disk/routine.elbowroom", folder / "routine.elbowroom");
  fs::rename(folder / "disk/clips/wave.fbx", folder / "disk/models/wave.fbx");
  ProjectDraft draft = value_of(read_project(folder / "routine.elbowroom"));
  CHECK(mentions(error_of(load_project(draft)), {"routine.elbowroom", "hero.glb", "no such file"}));
  const std::vector<fs::path> missing = missing_files(draft);
  REQUIRE(missing.size() == 3);
  relocate(draft, missing[0], folder / "disk/models/hero.glb");
  CHECK(missing_files(draft).empty());
  CHECK(value_of(load_project(draft)).absent_clips.empty());
}

TEST_CASE_METHOD(ProjectOnDisk, "project: a missing clip keeps its reference and its layers") {
  project.scene.layers().fix = made_up_fix(12, 30);
  REQUIRE(save_project(project));
  const fs::path moved = folder / "routine.elbowroom";
  fs::rename(project.file, moved);
  fs::rename(folder / "work/clips/bow.fbx", folder / "away");
  const LoadedProject without = open_project(moved);
  CHECK(mentions(without.absent_clips.at(1).message, {"bow.fbx"}));
  REQUIRE(save_project(without.project));

  fs::rename(folder / "away", folder / "work/clips/bow.fbx");
  const Scene scene = open_project(moved).project.scene;
  CHECK(scene.frame_count() == 12);
  CHECK(scene.layers().keys == project.scene.layers().keys);
  CHECK(scene.active_fix());
}

TEST_CASE_METHOD(ProjectOnDisk, "project: a fix is switched off when its files have changed") {
  project.scene.layers().fix = made_up_fix(12, 30);
  REQUIRE(save_project(project));
  const bool is_clip = GENERATE(true, false);
  const Character other = make_rig({.shin_length = is_clip ? 1 : 1.2f});
  REQUIRE(export_file(folder / (is_clip ? "work/clips/bow.fbx" : "work/models/hero.glb"), other,
                      clip_towards(other, {{Joint::Spine, {20, 0, 0}}}, 15), {}));
  const LoadedProject loaded = open_project(project.file);
  CHECK(mentions(joined(loaded.warnings), {is_clip ? "bow" : "hero.glb", "switched off"}));
  CHECK(loaded.project.scene.fix_layer());
  CHECK_FALSE(loaded.project.scene.active_fix());
  CHECK(loaded.project.scene.layers().keys == project.scene.layers().keys);
}

TEST_CASE_METHOD(ProjectOnDisk, "project: keys set while files load are kept") {
  Scene& scene = project.scene;
  const Scene opened = value_of(open_files(scene, {builtin_name})).scene;
  put_key(scene.layers().keys.change(Channel::LookAt).keys, {7});
  scene.layers().fix = made_up_fix(12, 30);
  const KeyLayer edited = scene.layers().keys;
  take_over_files(opened, scene);
  CHECK(scene.actor == opened.actor);
  CHECK(scene.clips.at(1).layers == Layers{edited});
}

}  // namespace elbowroom::test
