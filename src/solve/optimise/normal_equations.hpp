#pragma once

#include "solve/optimise/kinematics.hpp"

namespace elbowroom::optimise {

/// w · r² up to |r| = `linear_from`, and on from there in a straight line: the Huber loss. So no
/// term pulls harder than w · `linear_from`, and one that can't be met doesn't tear the rest apart.
struct Loss {
  float weight = 1;
  float linear_from = infinity;

  [[nodiscard]] Loss times(float factor) const { return {weight * factor, linear_from}; }
  [[nodiscard]] float cost(float residual) const {
    const float size = std::abs(residual);
    return weight * (size <= linear_from ? squared(size) : linear_from * (2 * size - linear_from));
  }
  /// The w' for which half the cost's slope is w' · r.
  [[nodiscard]] float weight_at(float residual) const {
    return std::abs(residual) <= linear_from ? weight : weight * linear_from / std::abs(residual);
  }
};

/// Half the gradient of a sum of squares at one time, Σ w·r·Jᵀ, and half its Gauss-Newton Hessian,
/// Σ w·JᵀJ.
struct NormalEquations {
  alignas(32) Vector gradient{};
  alignas(32) std::array<Vector, max_unknowns> hessian{};

  void add(const Row& row, float weighted_residual, float weight);
};

}  // namespace elbowroom::optimise
