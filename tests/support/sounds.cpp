#include "support/sounds.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <sndfile.h>

#include "io/files.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

namespace elbowroom::test {

double sine(double frequency_hz, double time_s) {
  return std::sin(2 * std::numbers::pi * frequency_hz * time_s);
}

std::vector<int16_t> samples_of(const Signal& signal, double duration_s, int channels,
                                int rate_hz) {
  std::vector<int16_t> samples;
  for (int frame = 0; frame < std::lround(duration_s * rate_hz); ++frame) {
    for (int channel = 0; channel < channels; ++channel) {
      const double value = signal(static_cast<double>(frame) / rate_hz, channel);
      samples.push_back(static_cast<int16_t>(std::lround(32767 * value)));
    }
  }
  return samples;
}

std::string encoded_sound(int format, const std::vector<int16_t>& samples, int channels,
                          int rate_hz) {
  const ScratchFolder folder;
  SF_INFO info{.samplerate = rate_hz, .channels = channels, .format = format};
  SNDFILE* encoder = sf_open((folder / "sound").string().c_str(), SFM_WRITE, &info);
  if (!encoder) FAIL(sf_strerror(nullptr));
  // As floats, since libsndfile 1.2 garbles stereo MP3 that is written as shorts.
  std::vector<float> values(samples.size());
  std::ranges::transform(samples, values.begin(), [](int sample) { return ratio(sample, 32768); });
  sf_write_float(encoder, values.data(), std::ssize(values));
  sf_close(encoder);
  return value_of(read_file(folder / "sound"));
}

}  // namespace elbowroom::test
