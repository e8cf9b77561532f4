#include "ui/playhead.hpp"

#include <algorithm>

namespace elbowroom::ui {

int Playhead::frame(const Scene& scene) const {
  return std::clamp(static_cast<int>(std::lround(time_s_ * scene.fps())), 0,
                    scene.frame_count() - 1);
}

void Playhead::play(const Scene& scene) {
  if (frame(scene) == scene.frame_count() - 1) time_s_ = 0;
  playing_ = scene.frame_count() > 1;
}

void Playhead::pause(const Scene& scene) { go_to(scene, frame(scene)); }

void Playhead::toggle(const Scene& scene) { playing_ ? pause(scene) : play(scene); }

void Playhead::go_to(const Scene& scene, int frame) {
  playing_ = false;
  time_s_ = std::clamp(frame, 0, scene.frame_count() - 1) / scene.fps();
}

void Playhead::advance(const Scene& scene, double elapsed_s, bool loop) {
  constexpr double longest_step_s = 0.25;  // The first step after a rest would span all of it.
  if (playing_) time_s_ += std::min(elapsed_s, longest_step_s);
  if (playing_ && time_s_ < scene.duration_s()) return;
  if (playing_ && loop && scene.duration_s() > 0) {
    time_s_ = std::fmod(time_s_, scene.duration_s());
  } else {
    pause(scene);
  }
}

}  // namespace elbowroom::ui
