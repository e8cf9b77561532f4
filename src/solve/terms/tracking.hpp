#pragma once

#include "solve/optimise/markers.hpp"

namespace elbowroom::optimise {

/// Stays near the base pose:
///
///   cost = Δt · w · |d|²
///
/// where d is a marker's displacement at a knot that stands for the time Δt.
inline float add_tracking(const Marker& marker, vec3 displacement, float duration, MarkerSum& sum) {
  const float weight = duration * marker.tracking_weight;
  sum.gradient += weight * displacement;
  sum.coupling[0] += weight;
  return weight * length_squared(displacement);
}

}  // namespace elbowroom::optimise
