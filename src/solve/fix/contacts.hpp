#pragma once

#include <optional>
#include <vector>

#include "solve/fix/problem.hpp"

namespace elbowroom::fixing {

/// A point of an arm and the plane of the skin or obstacle nearest to it. The plane stands in for
/// the skin until the arm has moved far enough for another look.
struct Touch {
  Side side = Side::Left;
  Link link = Link::Hand;
  /// The link of the other arm that the plane moves with; none for the trunk and what stands still.
  std::optional<Link> other_link;
  vec3 point{0};   ///< In the link's frame.
  vec3 normal{0};  ///< In the other link's frame, or in model space.
  float offset_cm = 0;
  /// Above 0, this is no obstacle but a tie, which keeps the point on the plane with this weight.
  float tie = 0;
  float firmness = 1;  ///< A factor on the contacts' stiffness.

  [[nodiscard]] float gap_cm(const SideMap<TurnedArm>& arms) const {
    const vec3 at = arms[side].frame(link).to_model(point);
    return dot(normal, other_link ? arms[other(side)].frame(*other_link).to_local(at) : at) -
           offset_cm;
  }
};

/// The side on which each arm is to leave the whole trunk behind. Here `Nearest` is straight away
/// from the spine.
using Exits = SideMap<std::optional<WayRound>>;

/// How closely to look.
struct Look {
  bool fine = false;  ///< At the skin's points as well as the balls.
  float margin_cm = 3;
  /// Whether to catch what has slipped through something thin. It is right only once the arm's
  /// bones are on the proper side.
  bool holds_back = false;
  /// Whether to part hands that are caught in each other the way that their middles lie.
  bool untangles = false;
  Exits exits;
};

std::vector<Touch> find_touches(const Problem& problem, PosedSkin& skin, const Moment& moment,
                                const Turn& turn, const Look& look);

/// Whether hands that touched in the original clip no longer do.
bool has_parted_hands(const Problem& problem, PosedSkin& skin, const Moment& moment,
                      const Turn& turn);

Closeness measure_closeness(const Problem& problem, PosedSkin& skin, const Moment& moment);

}  // namespace elbowroom::fixing
