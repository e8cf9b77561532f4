#pragma once

#include <atomic>

namespace elbowroom {

/// Shared between a long job and whoever waits for it.
struct Progress {
  std::atomic<float> fraction{0};
  std::atomic<bool> cancelled{false};
};

}  // namespace elbowroom
