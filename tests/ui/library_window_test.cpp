#include "support/checks.hpp"
#include "ui/real_window.hpp"

namespace elbowroom::test {

TEST_CASE_METHOD(RealWindow, "window: a saved pose is there after a restart, to apply and undo") {
  const std::string name = "../50% ##tut";
  start();
  click("No clip");
  const vec3 t_pose_hand = position_of("LeftHand");
  keys("p");
  REQUIRE(text("undo") == "Random pose 2");
  const vec3 hand = position_of("LeftHand");
  const vec3 hips = position_of("Hips");
  REQUIRE(distance(hand, t_pose_hand) > 0.1f);
  keys("shift+s");
  type(name);
  // With nothing left unsaved, it quits without a question.
  keys("ctrl+z");
  keys("ctrl+z");

  start();
  click("No clip");
  click("Library");
  wait_until("the thumbnails, and then sleep",
             [&] { return text("thumbnails") == "drawn" && text("asleep") == "yes"; });
  click("pose " + name);
  CHECK(text("undo") == "Apply " + name);
  CHECK(is_near(position_of("LeftHand"), hand, 2e-3f));
  CHECK(is_near(position_of("Hips"), hips, 1e-3f));
  click("Flipped");
  click("pose " + name);
  CHECK(is_near(position_of("RightHand"), hand * vec3(-1, 1, 1), 2e-3f));
  keys("ctrl+z");
  keys("ctrl+z");
  CHECK(is_near(position_of("LeftHand"), t_pose_hand, 1e-4f));
}

}  // namespace elbowroom::test
