#include "support/checks.hpp"

#include <algorithm>
#include <ostream>

#include "geometry/rotation.hpp"

namespace elbowroom::test {

std::ostream& operator<<(std::ostream& stream, const Verdict& verdict) {
  return stream << verdict.account;
}

Verdict is_near(double found, double wanted, double tolerance) {
  if (std::abs(found - wanted) <= tolerance) return {true};
  return {false, std::format("{:g} is not within {:g} of {:g}", found, tolerance, wanted)};
}

Verdict is_near(vec3 found, vec3 wanted, float tolerance) {
  if (all(lessThanEqual(abs(found - wanted), vec3(tolerance)))) return {true};
  return {false, std::format("[{:g}, {:g}, {:g}] is not within {:g} of [{:g}, {:g}, {:g}]", found.x,
                             found.y, found.z, tolerance, wanted.x, wanted.y, wanted.z)};
}

Verdict is_near(quat found, quat wanted, float tolerance_deg) {
  const float gap_deg = angle_between_deg(found, wanted);
  if (gap_deg <= tolerance_deg) return {true};
  return {false, std::format("the rotations are {:g}° apart", gap_deg)};
}

Verdict mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (!text.contains(part)) return {false, std::format("'{}' is not in: {}", part, text)};
  }
  return {true, std::string(text)};
}

}  // namespace elbowroom::test
