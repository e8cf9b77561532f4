#pragma once

#include <iterator>

namespace elbowroom {

/// A container's size as the `int` that indices have here.
template <class Container>
constexpr int count_of(const Container& container) {
  return static_cast<int>(std::size(container));
}

constexpr float squared(float value) { return value * value; }

/// `numerator / denominator` without integer truncation.
constexpr float ratio(int numerator, int denominator) {
  return static_cast<float>(numerator) / static_cast<float>(denominator);
}

}  // namespace elbowroom
