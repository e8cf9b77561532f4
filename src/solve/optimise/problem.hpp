#pragma once

#include <vector>

#include "solve/optimise/markers.hpp"
#include "solve/terms/attachment.hpp"
#include "solve/terms/limit.hpp"
#include "solve/terms/non_penetration.hpp"
#include "solve/terms/smoothness.hpp"

// One least-squares problem over a motion. It knows no anatomy: only links, unknowns and terms.
namespace elbowroom::optimise {

/// The terms at one time.
struct Sample {
  BasePose base;
  /// These three are constraints, whose weights rise with `Problem::stiffness`.
  std::vector<NonPenetration> planes;
  std::vector<Attachment> pins;
  std::vector<Limit> limits;
  /// These two are preferences, whose weights don't.
  std::vector<Attachment> attachments;
  std::vector<Alignment> alignments;
};

/// A sample on the straight way from one knot's unknowns to the next one's.
struct Inbetween : Sample {
  float share = 0;
  Vector origin{};  ///< The unknowns that `base` already holds.

  [[nodiscard]] Vector unknowns(const Vector& from, const Vector& to) const {
    Vector x{};
    for (size_t index = 0; index < x.size(); ++index)
      x[index] = std::lerp(from[index], to[index], share) - origin[index];
    return x;
  }
};

/// A time at which the unknowns are solved for.
struct Knot : Sample {
  Vector x{};
  float step = 0;  ///< The time to the next knot; 0 if there is none.
  bool is_held = false;
  std::vector<vec3> base_markers;  ///< Their values at x = 0.
  std::vector<float> smoothing;    ///< For each marker, the factor s of `Smoothness`.
  std::vector<Inbetween> inbetweens;
};

/// minimise  Σ over knots of  tracking + smoothness + Δt · (stiffness · constraints + preferences)
struct Problem {
  const KinematicTree& tree;
  const MarkerSet& markers;
  Smoothness smoothness;
  std::vector<Knot> knots;
  bool is_cyclic = false;  ///< The first knot follows the last. It then needs five knots.
  float stiffness = 1;

  /// The knot `offset` after another; -1 if there is none.
  [[nodiscard]] int neighbour(int knot, int offset) const {
    const int count = count_of(knots);
    if (is_cyclic) return (knot + offset + count) % count;
    return knot + offset >= 0 && knot + offset < count ? knot + offset : -1;
  }
  /// Δt: the time that a knot stands for.
  [[nodiscard]] float duration(int knot) const {
    const int before = neighbour(knot, -1);
    const float sum = knots[knot].step + (before < 0 ? 0 : knots[before].step);
    return sum == 0 ? 1 : (before < 0 || knots[knot].step == 0 ? sum : sum / 2);
  }
};

}  // namespace elbowroom::optimise
