#pragma once

#include "solve/optimise/banded_system.hpp"
#include "solve/optimise/problem.hpp"

namespace elbowroom::optimise {

/// Lengths are those of the markers.
struct StepControl {
  int steps = 1;
  float trust_radius = infinity;  ///< One step moves no marker much further than this.
  float converged = 0;            ///< A step this short is the last.
  float damping = 0;              ///< A weight on each marker's move in one step.
};

/// Damped Gauss-Newton with a backtracking line search. A step is shortened only round the knots
/// that it would make worse, so one hard moment doesn't hold up a whole clip. The result is the
/// same on any number of threads.
class GaussNewton {
 public:
  /// The problem's terms may change between calls, but not its number of knots.
  explicit GaussNewton(Problem& problem);

  /// Gives the furthest that a marker moved in the last step.
  float minimise(const StepControl& control);

  [[nodiscard]] double cost();
  /// Half the cost's gradient, for each knot.
  [[nodiscard]] const std::vector<Vector>& gradient();

 private:
  struct KnotState {
    std::vector<vec3> displacements;
    std::vector<vec3> jacobian;
    float cost = 0;
  };

  float add_terms(const Sample& sample, const Vector& x, const PosedTree& posed, float duration,
                  NormalEquations* sum) const;
  float add_inbetween(int knot, const Inbetween& sample, NormalEquations* sum) const;

  /// Brings the states up to date, and with `linearise` starts each row of the system too.
  double evaluate(bool linearise);
  void start_row(int knot, const NormalEquations& own);
  void add_marker_terms(int knot, bool linearise);
  [[nodiscard]] float longest_move(int knot, const Vector& step) const;
  /// Lowers the shares round each low one, so that a shortened step stays smooth in time.
  [[nodiscard]] std::vector<float> lower_envelope(const std::vector<float>& shares) const;
  float take_step(const std::vector<Vector>& step, double cost_before, float trust_radius);

  Problem& problem_;
  float damping_ = 0;
  std::vector<KnotState> states_;
  BandedSystem system_;
  std::vector<Vector> gradient_;
};

}  // namespace elbowroom::optimise
