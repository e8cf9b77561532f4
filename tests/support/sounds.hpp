#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace elbowroom::test {

/// From -1 to 1, at a time in seconds.
using Signal = std::function<double(double time_s, int channel)>;

double sine(double frequency_hz, double time_s);

std::vector<int16_t> samples_of(const Signal& signal, double duration_s, int channels, int rate_hz);

/// The bytes of a file in one of libsndfile's formats.
std::string encoded_sound(int format, const std::vector<int16_t>& samples, int channels,
                          int rate_hz);

}  // namespace elbowroom::test
