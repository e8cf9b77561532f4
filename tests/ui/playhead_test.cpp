#include "ui/playhead.hpp"

#include <catch2/generators/catch_generators.hpp>

#include "support/checks.hpp"
#include "support/rigs.hpp"

namespace elbowroom::test {

TEST_CASE("playhead: it plays at the chosen speed, and loops or stops in the range") {
  const Scene scene{.actor = builtin_actor()};
  const TimelineView view{.range = FrameRange{30, 60}, .speed = 0.5f};
  const bool loop = GENERATE(false, true);
  ui::Playhead playhead;
  playhead.go_to(scene, 100);
  playhead.play(scene);
  playhead.advance(scene, 99, view, loop);
  CHECK(playhead.frame(scene) == 30);
  playhead.advance(scene, 1, view, loop);
  CHECK(playhead.frame(scene) == 45);
  playhead.advance(scene, 1.4, view, loop);
  CHECK(playhead.frame(scene) == (loop ? 36 : 60));
  CHECK(playhead.playing() == loop);
}

TEST_CASE("beat grid: times snap to its lines, from the offset on") {
  const Music music{.bpm = 100, .offset_s = 0.25f, .divisions = 3};
  CHECK(is_near(music.time_of(2), 1.45, 1e-9));
  CHECK(is_near(music.snapped(0.94), 0.85, 1e-9));
  CHECK(is_near(music.snapped(0.96), 1.05, 1e-9));
  CHECK(is_near(music.snapped(0.1), 0.05, 1e-9));
}

}  // namespace elbowroom::test
