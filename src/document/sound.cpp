#include "document/sound.hpp"

#include <algorithm>

namespace elbowroom {
namespace {

constexpr size_t block = 32;
constexpr float full_scale = 32768;

}  // namespace

void Sound::Peak::add(Peak other) {
  low = std::min(low, other.low);
  high = std::max(high, other.high);
}

Sound::Sound(std::vector<int16_t> samples, int channels, int rate_hz)
    : samples_(std::move(samples)), channels_(channels), rate_hz_(rate_hz) {
  std::vector<Peak> level(samples_.size() / block);
  for (size_t i = 0; i < level.size(); ++i) level[i] = scan(i * block, (i + 1) * block);
  while (!level.empty()) {
    std::vector<Peak> above(level.size() / 2);
    for (size_t i = 0; i < 2 * above.size(); ++i) above[i / 2].add(level[i]);
    pyramid_.push_back(std::move(level));
    level = std::move(above);
  }
}

double Sound::duration_s() const { return static_cast<double>(frame_count()) / rate_hz_; }

vec2 Sound::frame(int64_t index) const {
  if (index < 0 || index >= frame_count()) return vec2(0);
  return vec2(samples_[index * channels_], samples_[(index + 1) * channels_ - 1]) / full_scale;
}

vec2 Sound::extent(double from_s, double to_s) const {
  const double first = std::floor(from_s * rate_hz_);
  const double past = std::max(std::ceil(to_s * rate_hz_), first + 1);
  const auto frames = static_cast<double>(frame_count());
  if (!(from_s <= to_s && past > 0 && first < frames) || samples_.empty()) return vec2(0);
  const size_t begin = static_cast<size_t>(std::max(first, 0.0)) * channels_;
  const size_t end = static_cast<size_t>(std::min(past, frames)) * channels_;

  size_t left = (begin + block - 1) / block;
  size_t right = std::max(end / block, left);
  Peak peak = scan(begin, std::min(left * block, end));
  peak.add(scan(right * block, end));
  // Each level takes the odd ends, and leaves the pairs between them to the level above.
  for (size_t level = 0; left < right; ++level, left /= 2, right /= 2) {
    if (left % 2 == 1) peak.add(pyramid_[level][left++]);
    if (right % 2 == 1) peak.add(pyramid_[level][--right]);
  }
  return vec2(peak.low, peak.high) / full_scale;
}

Sound::Peak Sound::scan(size_t begin, size_t end) const {
  Peak peak;
  for (size_t i = begin; i < end; ++i) peak.add({samples_[i], samples_[i]});
  return peak;
}

}  // namespace elbowroom
