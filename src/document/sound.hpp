#pragma once

#include <cstdint>
#include <vector>

#include "geometry/vector.hpp"

namespace elbowroom {

/// Decoded music. A *frame* is one sample for each channel.
struct Sound {
  /// The samples of 1 or 2 channels, interleaved.
  Sound(std::vector<int16_t> samples, int channels, int rate_hz);

  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] int rate_hz() const { return rate_hz_; }
  [[nodiscard]] int64_t frame_count() const { return std::ssize(samples_) / channels_; }
  [[nodiscard]] double duration_s() const;

  /// Left and right, from -1 to 1. Silence outside the sound.
  [[nodiscard]] vec2 frame(int64_t index) const;

  /// The lowest and highest sample of the frames that the span touches, from -1 to 1, or 0 and 0
  /// outside the sound. The cost grows only with the logarithm of the span.
  [[nodiscard]] vec2 extent(double from_s, double to_s) const;

 private:
  struct Peak {
    int16_t low = INT16_MAX;
    int16_t high = INT16_MIN;

    void add(Peak other);
  };

  [[nodiscard]] Peak scan(size_t begin, size_t end) const;

  std::vector<int16_t> samples_;
  int channels_;
  int rate_hz_;
  /// The first level has a peak for each whole block of samples, and the next for each pair.
  std::vector<std::vector<Peak>> pyramid_;
};

}  // namespace elbowroom
