#pragma once

#include <memory>
#include <span>

#include "document/sound.hpp"

namespace elbowroom::ui {

/// Chooses the frames of a sound that keep it in step with the timeline. The timeline and the
/// sound device each have their own clock, and neither reports on time, so small differences are
/// averaged and then worked off through the rate. `now_s` is on any one steady clock.
class SoundFollower {
 public:
  /// Says what should be heard at `now_s`. With no sound, it fades out.
  void follow(std::shared_ptr<const Sound> sound, double time_s, double speed, double now_s);

  /// How many frames to play in a second.
  [[nodiscard]] double rate_hz() const;

  /// The next frames, of which the first will be heard at `now_s`.
  void read(double now_s, std::span<vec2> frames);

  [[nodiscard]] bool is_silent() const { return !sound_ && !voice_.sound && fade_ == 0; }

 private:
  struct Voice {
    std::shared_ptr<const Sound> sound;
    int64_t frame = 0;

    vec2 next() { return sound ? sound->frame(frame++) : vec2(0); }
  };

  [[nodiscard]] double wanted_s(double now_s) const;
  void seek(double now_s);

  std::shared_ptr<const Sound> sound_;
  double time_s_ = 0;
  double speed_ = 1;
  double told_at_s_ = 0;
  double nominal_hz_ = 48000;
  bool must_seek_ = false;

  Voice voice_;
  Voice fading_;
  float fade_ = 0;    ///< The share of `fading_` in what is heard.
  double lag_s_ = 0;  ///< How late the sound is, averaged, in seconds of the clock.
};

}  // namespace elbowroom::ui
