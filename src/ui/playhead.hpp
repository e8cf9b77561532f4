#pragma once

#include "document/scene.hpp"
#include "document/view.hpp"

namespace elbowroom::ui {

/// The time that the editor shows. It rests only on whole frames.
class Playhead {
 public:
  [[nodiscard]] double time_s() const { return time_s_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] int frame(const Scene& scene) const;

  /// From the start, if it is at the end.
  void play(const Scene& scene);
  void pause(const Scene& scene);
  void toggle(const Scene& scene);
  /// Pauses there.
  void go_to(const Scene& scene, int frame);
  /// Moves on if playing, inside the view's range and at its speed. Keeps inside the scene, which
  /// may have changed.
  void advance(const Scene& scene, double elapsed_s, const TimelineView& view, bool loop);

 private:
  double time_s_ = 0;
  bool playing_ = false;
  bool just_started_ = false;
};

/// The view's range, inside the scene.
std::optional<FrameRange> range_in(const Scene& scene, const TimelineView& view);

}  // namespace elbowroom::ui
