#pragma once

#include "geometry/manifold.hpp"
#include "physics/body_state.hpp"

namespace elbowroom::physics {

/// Stands in for the second body of a contact with the floor.
inline constexpr int the_floor = -1;

/// Where a shape of one body touches a shape of another at the start of a step, or will within it.
struct Contact {
  struct Key {
    int a = 0, b = 0;  ///< The bodies. `a` is always dynamic.
    int shape_a = 0, shape_b = 0;

    auto operator<=>(const Key&) const = default;
  };
  /// What held a point in the last substep, which is the best first guess for the next.
  struct Grip {
    float push = 0;
    vec3 friction{0};
  };

  Key key;
  Manifold manifold;
  vec3 approach{0};  ///< How far `a` moves, as `b` sees it, before they touch.
  std::array<Grip, 4> grips{};
  vec3 rolling_grip{0};
};

/// Appends the contacts between bodies `a` and `b` over the next step.
void find_contacts(std::span<const BodyState> bodies, int a, int b, const WorldSettings& settings,
                   std::vector<Contact>& found);

/// Gives contacts the grips of those at the same places in `last`. Both are in order of their keys.
void inherit_grips(std::span<const Contact> last, std::span<Contact> contacts);

}  // namespace elbowroom::physics
