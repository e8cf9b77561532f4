#pragma once

#include <array>

#include "solve/optimise/kinematics.hpp"

namespace elbowroom::optimise {

Vector lerp(const Vector& from, const Vector& to, float share);

/// The cubic Hermite curve between the middle two of four knots, at `share` of the way. Its slope
/// at a knot is that of the parabola through the knot and its neighbours. `steps` are the times
/// from each knot to the next; an outer one is 0 where there is no such knot.
Vector interpolate(const std::array<const Vector*, 4>& knots, vec3 steps, float share);

}  // namespace elbowroom::optimise
