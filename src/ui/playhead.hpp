#pragma once

#include "document/scene.hpp"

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

  /// Moves on if playing, and keeps inside the scene, which may have changed.
  void advance(const Scene& scene, double elapsed_s, bool loop);

 private:
  double time_s_ = 0;
  bool playing_ = false;
};

}  // namespace elbowroom::ui
