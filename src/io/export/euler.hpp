#pragma once

#include "geometry/vector.hpp"

namespace elbowroom::exporting {

/// Angles in degrees that turn about X, then Y, then Z, all fixed. Of the many that give this
/// rotation, the nearest to `previous_deg`, so that a curve of them has no jump between frames.
glm::dvec3 euler_xyz_deg(quat rotation, glm::dvec3 previous_deg = glm::dvec3(0));

}  // namespace elbowroom::exporting
