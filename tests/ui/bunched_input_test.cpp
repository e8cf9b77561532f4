#include <catch2/generators/catch_generators.hpp>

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

}  // namespace elbowroom::test
