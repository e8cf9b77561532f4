#include "rig/clip.hpp"

#include "rig/angles.hpp"
#include "support/checks.hpp"

namespace elbowroom::test {

TEST_CASE("clip: poses are interpolated as quaternions, and held outside the clip") {
  const Transform first{{0, 0, 0}, from_euler({0, 0, 170})};
  const Transform last{{4, 0, 0}, from_euler({0, 0, -170})};
  const Clip clip{.fps = 24, .frames = {{first}, {last}}};
  const auto at = [&](double time_s) {
    Pose pose;
    sample(clip, time_s, pose);
    return pose[0];
  };
  CHECK(is_near(at(0.25 / 24).rotation, from_euler({0, 0, 175}), 1e-3f));
  CHECK(is_near(at(0.25 / 24).translation, x_axis, 1e-5f));
  CHECK(at(-1) == first);
  CHECK(at(1.0 / 24) == last);
  CHECK(at(100) == last);
}

}  // namespace elbowroom::test
