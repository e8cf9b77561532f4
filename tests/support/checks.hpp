#pragma once

#include <initializer_list>
#include <iosfwd>
#include <string>
#include <string_view>

#include <catch2/catch_test_macros.hpp>

#include "base/result.hpp"
#include "geometry/vector.hpp"

namespace elbowroom::test {

/// A truth value that shows what was compared when a CHECK fails.
struct Verdict {
  bool holds = false;
  std::string account;

  explicit operator bool() const { return holds; }
};
std::ostream& operator<<(std::ostream& stream, const Verdict& verdict);

Verdict is_near(double found, double wanted, double tolerance);
/// Within `tolerance` in each component.
Verdict is_near(vec3 found, vec3 wanted, float tolerance);
Verdict is_near(quat found, quat wanted, float tolerance_deg);

Verdict mentions(std::string_view text, std::initializer_list<std::string_view> parts);

/// The value of a result that must have one.
template <class T>
T value_of(Result<T> result) {
  if (!result) FAIL(result.error().message);
  return std::move(*result);
}

/// The message of a result that must have failed.
template <class T>
std::string error_of(const Result<T>& result) {
  if (result) FAIL("this should have failed");
  return result.error().message;
}

}  // namespace elbowroom::test
