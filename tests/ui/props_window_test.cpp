#include "base/text.hpp"
#include "support/checks.hpp"
#include "ui/real_window.hpp"

namespace elbowroom::test {

TEST_CASE_METHOD(RealWindow,
                 "window: a box is added, moved, turned, scaled, dropped, held and saved") {
  const auto drag = [&](const std::string& control, vec2 pixels) {
    drag_by(control, pixels);
    release();
  };
  start();
  keys("ctrl+n");
  click("Props");
  click("Box");
  const vec3 on_floor = position_of("Box");
  drag("arrow 1", {0, -120});
  CHECK(text("undo") == "Move Box");
  CHECK(position_of("Box").y > on_floor.y + 0.3f);
  drag("ring 3", {8, 12});
  CHECK(std::abs(number("Turn z value")) > 3);
  const float width_m = number("Size x value");
  drag("square 0", {20, 0});
  CHECK(number("Size x value") > width_m * 1.2f);
  CHECK(number("Size y value") == width_m);
  type_into("Size y", "0");
  CHECK(mentions(text("notice"), {"Box", "size"}));
  click("Dismiss");

  click("Drop to rest");
  CHECK(is_near(position_of("Box").y, on_floor.y, 0.003));
  CHECK(number("clearance") > 0.05f);
  click("Held by");
  click("LeftHand");
  CHECK(distance(position_of("Box"), position_of("LeftHand")) < 0.3f);
  const vec3 held = position_of("Box");
  const std::string project = to_text(folder() / "box.elbowroom");
  keys("ctrl+s");
  type(project);
  keys("x");
  CHECK(text("position Box").empty());
  keys("ctrl+z");
  start({project});
  wait_until("the project", [&] { return !text("position Box").empty(); });
  CHECK(position_of("Box") == held);
}

TEST_CASE_METHOD(RealWindow, "window: a lasso selects joints, which then turn together") {
  start();
  keys("ctrl+n");
  keys("1");
  const vec2 top = centre_of("handle Spine2");
  const vec2 bottom = centre_of("handle Spine");
  move_to(top + vec2(-12, -8));
  press_here("alt");
  for (const vec2 corner : {top + vec2(12, -8), bottom + vec2(12, 8), bottom + vec2(-12, 8)})
    move_to(corner);
  release();
  REQUIRE(text("joint") == "Spine");
  const vec2 spoke = centre_of("ring 3") - bottom;
  drag_by("ring 3", vec2(-spoke.y, spoke.x) * 0.3f);
  release();
  const float turned_deg = number("Z value");
  CHECK(std::abs(turned_deg) > 3);
  click("tree Spine2");
  CHECK(is_near(number("Z value"), turned_deg, 0.5));
  click("tree Neck");
  CHECK(number("Z value") == 0);
}

}  // namespace elbowroom::test
