#include "io/export/euler.hpp"

namespace elbowroom::exporting {

glm::dvec3 euler_xyz_deg(quat rotation, glm::dvec3 previous_deg) {
  // m = Rz·Ry·Rx, indexed [column][row]. Its last row is (-sin y, cos y sin x, cos y cos x).
  const glm::dmat3 m = mat3_cast(normalize(glm::dquat(rotation)));
  const double cos_y = std::hypot(m[1][2], m[2][2]);
  // With y at 90°, X and Z turn about one axis, so x is free and stays as it was.
  const double x = cos_y > 1e-6 ? std::atan2(m[1][2], m[2][2]) : glm::radians(previous_deg.x);
  const double y = std::atan2(-m[0][2], cos_y);
  // The Y column of m·Rx⁻¹ is (-sin z, cos z, 0), which makes up for any error in x.
  const glm::dvec3 column = m[1] * std::cos(x) - m[2] * std::sin(x);
  const glm::dvec3 angles = degrees(glm::dvec3(x, y, std::atan2(-column.x, column.y)));

  const auto unwound = [&](glm::dvec3 angles_deg) {
    return angles_deg + 360.0 * round((previous_deg - angles_deg) / 360.0);
  };
  const glm::dvec3 direct = unwound(angles);
  const glm::dvec3 over_the_top = unwound({angles.x + 180, 180 - angles.y, angles.z + 180});
  return distance(direct, previous_deg) <= distance(over_the_top, previous_deg) ? direct
                                                                                : over_the_top;
}

}  // namespace elbowroom::exporting
