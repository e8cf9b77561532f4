#pragma once

#include <cstdlib>
#include <random>
#include <string>

namespace elbowroom::test {

/// Cut off, or with a few bytes changed. A digit often becomes another, which keeps text readable.
inline std::string damaged(std::string bytes, std::mt19937& random) {
  if (random() % 5 == 0) return bytes.substr(0, random() % bytes.size());
  for (auto changes = 1 + random() % 4; changes > 0; --changes) {
    char& byte = bytes[random() % bytes.size()];
    if (byte >= '0' && byte <= '9' && random() % 4 != 0) {
      byte = static_cast<char>('0' + random() % 10);
    } else {
      byte = static_cast<char>(random() % 2 == 0 ? random() : byte ^ (1 << random() % 8));
    }
  }
  return bytes;
}

/// ELBOWROOM_SWEEP multiplies it, for a longer run.
inline int rounds_of(int usual) {
  const char* factor = std::getenv("ELBOWROOM_SWEEP");
  return factor ? usual * std::stoi(factor) : usual;
}

}  // namespace elbowroom::test
