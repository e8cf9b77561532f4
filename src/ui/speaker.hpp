#pragma once

#include <memory>
#include <string>

namespace elbowroom {
struct Sound;
}

namespace elbowroom::ui {

/// Plays a sound in step with the timeline. The device is open only from `play` to `stop`.
class Speaker {
 public:
  Speaker();
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  /// For every frame while the timeline plays, with the time in the sound that should be heard
  /// now, and a speed from 0.1 to 4. Outside the sound there is silence. No sound means `stop`.
  void play(std::shared_ptr<const Sound> sound, double time_s, double speed);
  /// Costs nothing when already stopped.
  void stop();

  /// Empty, or why there is no sound. The first `play` after a `stop` tries again.
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  class Device;

  std::unique_ptr<Device> device_;
  bool started_ = false;
  std::string problem_;
};

}  // namespace elbowroom::ui
