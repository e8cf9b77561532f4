#include "io/export/export.hpp"
#include "io/files.hpp"
#include "support/checks.hpp"
#include "support/performances.hpp"
#include "support/projects.hpp"
#include "ui/real_window.hpp"

namespace elbowroom::test {

TEST_CASE_METHOD(RealWindow, "window: contacts are fixed, dragged, added, deleted and saved") {
  using enum Joint;
  const auto clip_file = folder() / "squat.fbx";
  REQUIRE(export_file(clip_file, performer(), squat(), {.clip_only = true}));
  start({to_text(clip_file)});
  wait_until("the bars", [&] { return !text("bar LeftFoot 0").empty(); });
  keys("shift+Left");
  CHECK(number("lost contacts") == 2);
  click("Fix##timeline");
  CHECK(number("lost contacts") == 0);

  const std::vector<float> bar = numbers("bar LeftFoot 0");
  const vec2 end(bar[2] - 2, (bar[1] + bar[3]) / 2);
  move_to(end);
  press_here();
  move_to(end - vec2(10 * numbers("time axis")[1], 0));
  release();
  CHECK(text("undo") == "Change a contact's frames");
  click("bar RightFoot 0");
  keys("x");
  CHECK(text("bar RightFoot 0").empty());

  click("Add a contact…");
  click("add LeftHand");
  click("LeftHand/Head");
  CHECK(number("lost contacts") == 1);
  const vec2 head = centre_of("handle Head");
  const vec2 mark = centre_of("mark LeftHand");
  drag_by("mark LeftHand", head + vec2(4, -14) - mark);
  release();
  CHECK(text("undo") == "Move a contact");
  CHECK(distance(centre_of("mark LeftHand"), head + vec2(4, -14)) < 8);

  keys("ctrl+s");
  type(to_text(folder() / "edited.elbowroom"));
  const ContactSpans saved =
      open_project(folder() / "edited.elbowroom").project.scene.layers().contacts.value();
  REQUIRE(saved.size() == 2);
  CHECK(saved[0] == ContactSpan{{0, 20}, LeftFoot});
  CHECK(saved[1].b == Head);
  CHECK(saved[1].place);
}

}  // namespace elbowroom::test
