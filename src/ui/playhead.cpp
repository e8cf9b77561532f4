#include "ui/playhead.hpp"

#include <algorithm>

namespace elbowroom::ui {

std::optional<FrameRange> range_in(const Scene& scene, const TimelineView& view) {
  const int last = scene.timeline_frames() - 1;
  return view.range.transform([last](FrameRange range) {
    return FrameRange{std::clamp(range.first, 0, last), std::clamp(range.last, 0, last)};
  });
}

int Playhead::frame(const Scene& scene) const {
  return std::clamp(static_cast<int>(std::lround(time_s_ * scene.fps())), 0,
                    scene.timeline_frames() - 1);
}

void Playhead::play(const Scene& scene) { just_started_ = playing_ = scene.timeline_frames() > 1; }

void Playhead::pause(const Scene& scene) { go_to(scene, frame(scene)); }

void Playhead::toggle(const Scene& scene) { playing_ ? pause(scene) : play(scene); }

void Playhead::go_to(const Scene& scene, int frame) {
  playing_ = false;
  time_s_ = std::clamp(frame, 0, scene.timeline_frames() - 1) / scene.fps();
}

void Playhead::advance(const Scene& scene, double elapsed_s, const TimelineView& view, bool loop) {
  if (!playing_) {
    pause(scene);
    return;
  }
  const FrameRange range =
      range_in(scene, view).value_or(FrameRange{0, scene.timeline_frames() - 1});
  const double start_s = range.first / scene.fps();
  const double end_s = range.last / scene.fps();
  // The first step after a rest would span all of it. Later ones count in full, to stay in step
  // with the music.
  if (std::exchange(just_started_, false)) {
    if (frame(scene) >= range.last) time_s_ = start_s;
  } else {
    time_s_ += elapsed_s * view.speed;
  }
  time_s_ = std::max(time_s_, start_s);
  if (time_s_ < end_s) return;
  if (loop && end_s > start_s) {
    time_s_ = start_s + std::fmod(time_s_ - start_s, end_s - start_s);
  } else {
    go_to(scene, range.last);
  }
}

}  // namespace elbowroom::ui
