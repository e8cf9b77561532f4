#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include "geometry/lanes.hpp"

// Both versions give the same bits: neither fuses or reorders operations.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__)
#define ALSO_FOR_AVX2 [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#define NEVER_INLINE [[gnu::noinline]]
#else
#define ALSO_FOR_AVX2
#define NEVER_INLINE
#endif

// For source files that loop over lanes.
namespace elbowroom::lanes {

inline constexpr float far_away = 1e18f;

// By value, unlike the standard ones, which keeps them free of branches.
inline float least(float a, float b) { return a < b ? a : b; }
inline float most(float a, float b) { return a > b ? a : b; }

/// A bit for each lane whose value is above `limit`.
inline unsigned above(const Floats& values, float limit) {
#if defined(__x86_64__) || defined(_M_X64)
  const auto half = [&](int first) {
    return _mm_movemask_ps(_mm_cmpgt_ps(_mm_loadu_ps(&values[first]), _mm_set1_ps(limit)));
  };
  return half(0) | half(4) << 4;
#else
  unsigned bits = 0;
  for (int i = 0; i < width; ++i) bits |= (values[i] > limit ? 1U : 0U) << i;
  return bits;
#endif
}

template <class Combine>
float fold(const Floats& values, Combine combine) {
  std::array<float, width / 2> half{};
  for (int i = 0; i < width / 2; ++i) half[i] = combine(values[i], values[i + width / 2]);
  return combine(combine(half[0], half[2]), combine(half[1], half[3]));
}

template <class Combine>
vec3 fold(const Vectors& v, Combine combine) {
  return {fold(v.x, combine), fold(v.y, combine), fold(v.z, combine)};
}

}  // namespace elbowroom::lanes
