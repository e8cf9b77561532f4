#pragma once

#include <array>
#include <optional>
#include <vector>

#include "solve/fix/contacts.hpp"

namespace elbowroom::fixing {

/// A moment of a span at which the arms are kept out of the skin.
struct Station {
  const Moment* moment = nullptr;
  int index = 0;  ///< Of its frame, in the span.
  std::vector<Touch> touches;
  /// The turn with which the touches were found.
  std::optional<Turn> looked_with;
  /// How many frames its touches stand for. With 0, its neighbours' stand for it.
  float weight = 1;
};

/// The left arm's unknowns come first.
inline constexpr int unknowns = 2 * arm_unknowns;
constexpr int first_unknown(Side side) { return side == Side::Left ? 0 : arm_unknowns; }

using Gradient = std::array<float, unknowns>;
using Hessian = std::array<Gradient, unknowns>;

/// A sum of squares, with half its gradient and half its Gauss-Newton Hessian.
struct StationCost {
  double cost = 0;
  Gradient gradient{};
  Hessian hessian{};
};

/// What one moment costs by itself: skin that is sunk, ties that are stretched, and joints out of
/// range. `stiffness` is the cost of one point 1 cm deep, against one marker moved by 1 cm.
StationCost station_cost(const Station& station, const Turn& turn, const SideMap<TurnedArm>& arms,
                         float stiffness, float clearance_cm);

}  // namespace elbowroom::fixing
