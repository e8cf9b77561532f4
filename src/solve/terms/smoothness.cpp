#include "solve/terms/smoothness.hpp"

namespace elbowroom::optimise {
namespace {

constexpr int middle = Stencil::middle;

/// d'' = Σ cᵢ·dᵢ over a knot and its neighbours, which stands for the time `duration`.
struct SecondDifference {
  SecondDifference(const Stencil& stencil, int centre) {
    const float before = stencil.steps[centre - 1];
    const float after = stencil.steps[centre];
    if (before == 0 || after == 0) return;
    duration = (before + after) / 2;
    factors = vec3(1 / before, -1 / before - 1 / after, 1 / after) / duration;
    const auto& d = stencil.displacements;
    value = factors[0] * (d[centre - 1] - d[centre]) + factors[2] * (d[centre + 1] - d[centre]);
  }

  float duration = 0;
  vec3 factors{0};
  vec3 value{0};
};

float pop_weight(const Smoothness& smoothness, float factor) {
  return smoothness.pop * std::min(factor, 1.0f);
}

}  // namespace

float smoothness_cost(const Smoothness& smoothness, const Marker& marker, const Stencil& stencil) {
  const SecondDifference second(stencil, middle);
  const float size = length(second.value);
  float cost = smoothness.acceleration * second.duration *
               (stencil.factors[middle] * squared(size) +
                pop_weight(smoothness, stencil.factors[middle]) *
                    squared(std::max(size - smoothness.visible, 0.0f)));
  if (const float step = stencil.steps[middle]; step > 0) {
    cost += smoothness.speed / step *
            length_squared(stencil.displacements[middle + 1] - stencil.displacements[middle]);
  }
  return marker.smoothing_weight * cost;
}

void add_smoothness(const Smoothness& smoothness, const Marker& marker, const Stencil& stencil,
                    MarkerSum& sum) {
  for (const int other : {middle - 1, middle + 1}) {
    const float step = stencil.steps[std::min(other, middle)];
    if (step == 0) continue;
    const float weight = marker.smoothing_weight * smoothness.speed / step;
    sum.gradient += weight * (stencil.displacements[middle] - stencil.displacements[other]);
    sum.coupling[0] += weight;
    if (other < middle) sum.coupling[1] -= weight;
  }
  for (int centre = middle - 1; centre <= middle + 1; ++centre) {
    const SecondDifference second(stencil, centre);
    const int own = middle - centre + 1;
    const float weight =
        marker.smoothing_weight * smoothness.acceleration * second.duration * second.factors[own];
    const float square = length_squared(second.value);
    const bool pops = square > squared(smoothness.visible);
    const float excess = pops ? 1 - smoothness.visible / std::sqrt(square) : 0;
    const float factor = stencil.factors[centre];
    sum.gradient += weight * (factor + pop_weight(smoothness, factor) * excess) * second.value;
    for (int back = 0; back <= own; ++back)
      sum.coupling[back] += weight * (factor + (pops ? pop_weight(smoothness, factor) : 0)) *
                            second.factors[own - back];
  }
}

}  // namespace elbowroom::optimise
