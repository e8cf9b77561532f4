#include <cstdint>

#include "fuzz/targets.hpp"

// Only tools/fuzz builds this, and names the target.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  elbowroom::fuzz::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
