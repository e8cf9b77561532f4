#pragma once

#include "solve/optimise/normal_equations.hpp"

namespace elbowroom::optimise {

/// Keeps up to three unknowns on one side of a plane, a·x ≤ b:
///
///   cost = loss(max(0, a·x − b))
struct Limit {
  glm::ivec3 unknowns{0};
  vec3 factors{0};  ///< a
  float bound = 0;  ///< b
  Loss loss;
};

/// Gives the cost, with the loss's weight times `scale`, and adds its derivatives to any `sum`.
inline float add_term(const Limit& limit, const Vector& x, float scale, NormalEquations* sum) {
  float excess = -limit.bound;
  for (int i = 0; i < 3; ++i) excess += limit.factors[i] * x[limit.unknowns[i]];
  if (excess <= 0) return 0;
  const Loss loss = limit.loss.times(scale);
  if (sum) {
    Row row;
    for (int i = 0; i < 3; ++i) row.add(limit.unknowns[i], limit.factors[i]);
    sum->add(row, loss.weight_at(excess) * excess, loss.weight_at(excess));
  }
  return loss.cost(excess);
}

}  // namespace elbowroom::optimise
