#include "solve/random/grid.hpp"

#include "geometry/rotation.hpp"
#include "rig/angles.hpp"

namespace elbowroom {

std::optional<vec3> legal_angles_near(quat rotation, Joint joint, const LimitTable& limits,
                                      AngleGrid grid) {
  const vec3 limited = limit_angles(limits, joint, angles_of(joint, limits[joint], rotation));
  const auto is_legal = [&](vec3 angles) { return limit_angles(limits, joint, angles) == angles; };
  const vec3 rounded(snapped(limited.x, grid), snapped(limited.y, grid), snapped(limited.z, grid));
  if (is_legal(rounded)) return rounded;

  // Rounding must not decide between two that are equally near.
  constexpr float tie_deg = 0.1f;
  std::optional<vec3> nearest;
  float least_deg = infinity;
  for (int neighbour = 0; neighbour < 27; ++neighbour) {
    const glm::ivec3 steps = (glm::ivec3(neighbour, neighbour / 3, neighbour / 9) + 1) % 3 - 1;
    const vec3 angles = rounded + vec3(steps) * static_cast<float>(grid);
    if (!is_legal(angles)) continue;
    const float off_deg = angle_between_deg(from_angles(joint, angles), rotation);
    if (off_deg > least_deg - tie_deg) continue;
    least_deg = off_deg;
    nearest = angles;
  }
  return nearest || grid != AngleGrid::None ? nearest : limited;
}

}  // namespace elbowroom
