#pragma once

#include <cstdint>
#include <format>
#include <string>
#include <string_view>

namespace elbowroom {

/// 64-bit FNV-1a, which unlike std::hash is the same in every build.
class Fingerprint {
 public:
  void add(std::string_view text) {
    for (const char byte : text) state_ = (state_ ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  }
  [[nodiscard]] std::string text() const { return std::format("{:016x}", state_); }

 private:
  uint64_t state_ = 0xcbf29ce484222325;
};

}  // namespace elbowroom
