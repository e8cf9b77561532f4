#include <catch2/generators/catch_generators.hpp>

#include "support/foreign_rigs.hpp"
#include "support/rigs.hpp"
#include "ui/headless_editor.hpp"

namespace elbowroom::test {

TEST_CASE("bunched input: a key in the frame that starts a drag can't take away what it holds") {
  const ScratchFolder folder;
  HeadlessEditor editor({.actor = make_actor(make_rig()), .own_frames = 10}, folder);
  editor.click("Props");
  editor.click("Box");
  HeadlessEditor::send(GENERATE(ImGuiKey_G, ImGuiKey_R, ImGuiKey_S), true);
  HeadlessEditor::send(ImGuiKey_Delete, true);
  editor.frame();
  CHECK(editor.workspace().document.in_gesture());
  CHECK(editor.workspace().scene().props.size() == 1);
}

TEST_CASE("bunched input: a handle that is pressed is let go of when another character arrives") {
  const ScratchFolder folder;
  std::array actors{make_actor(value_of(make_character(make_dog()))), make_actor(make_rig())};
  if (GENERATE(false, true)) std::ranges::reverse(actors);
  HeadlessEditor editor({.actor = actors[0], .own_frames = 10}, folder);
  ui::Workspace& workspace = editor.workspace();
  workspace.preferences.show_skeleton = true;
  editor.settle();
  const auto& [name, place] = *editor.shown().lower_bound("handle ");
  REQUIRE(name.starts_with("handle "));
  const vec4 box = rectangle_in(place).value();
  const vec2 handle = (vec2(box) + vec2(box.z, box.w)) / 2.0f;
  ImGui::GetIO().AddMousePosEvent(handle.x, handle.y);
  editor.settle();
  ImGui::GetIO().AddMouseButtonEvent(0, true);
  editor.settle();

  const bool arrives = GENERATE(false, true);
  if (arrives) workspace.execute({"Open", [&](Scene& scene) { scene.actor = actors[1]; }});
  ImGui::GetIO().AddMousePosEvent(handle.x + 40, handle.y);
  editor.settle();
  CHECK(workspace.selection.has_joint_or_bone() == !arrives);
  if (arrives) CHECK_FALSE(workspace.document.in_gesture());
}

}  // namespace elbowroom::test
