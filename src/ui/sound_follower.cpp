#include "ui/sound_follower.hpp"

#include <algorithm>

namespace elbowroom::ui {
namespace {

/// A step in the timeline's time that a late frame can't explain.
constexpr double jump_s = 0.1;
/// Long enough to span a few frames of a slow editor.
constexpr double averaging_s = 0.6;
constexpr double most_lag_s = 0.035;
/// A lag is worked off over about this long. At four times `averaging_s` it doesn't overshoot.
constexpr double catch_up_s = 2.4;
/// A sixth of a semitone.
constexpr double most_trim = 0.01;
constexpr double fade_s = 0.005;

}  // namespace

void SoundFollower::follow(std::shared_ptr<const Sound> sound, double time_s, double speed,
                           double now_s) {
  if (!std::isfinite(time_s + speed)) sound = nullptr;
  must_seek_ |= sound != sound_;
  sound_ = std::move(sound);
  if (!sound_) return;
  must_seek_ |= time_s < time_s_ || std::abs(time_s - wanted_s(now_s)) > jump_s * speed_;
  time_s_ = std::clamp(time_s, -1e9, 1e9);
  speed_ = std::clamp(speed, 0.1, 4.0);
  told_at_s_ = now_s;
  nominal_hz_ = sound_->rate_hz() * speed_;
}

double SoundFollower::rate_hz() const {
  return nominal_hz_ * (1 + std::clamp(lag_s_ / catch_up_s, -most_trim, most_trim));
}

void SoundFollower::read(double now_s, std::span<vec2> frames) {
  if (sound_ && !must_seek_) {
    const double at_s = static_cast<double>(voice_.frame) / sound_->rate_hz();
    const double length_s = static_cast<double>(frames.size()) / nominal_hz_;
    lag_s_ =
        std::lerp(lag_s_, (wanted_s(now_s) - at_s) / speed_, 1 - std::exp(-length_s / averaging_s));
    must_seek_ = std::abs(lag_s_) > most_lag_s;
  }
  if (must_seek_ && fade_ == 0) seek(now_s);

  const auto fade_step = static_cast<float>(1 / (fade_s * nominal_hz_));
  for (vec2& frame : frames) {
    frame = voice_.next();
    if (fade_ == 0) continue;
    frame = mix(frame, fading_.next(), fade_);
    fade_ = std::max(fade_ - fade_step, 0.0f);
  }
}

double SoundFollower::wanted_s(double now_s) const {
  return time_s_ + (now_s - told_at_s_) * speed_;
}

void SoundFollower::seek(double now_s) {
  fading_ = std::move(voice_);
  voice_ = {sound_, sound_ ? std::llround(wanted_s(now_s) * sound_->rate_hz()) : 0};
  fade_ = 1;
  lag_s_ = 0;
  must_seek_ = false;
}

}  // namespace elbowroom::ui
