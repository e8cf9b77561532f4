#pragma once

#include <array>

#include "geometry/polygon.hpp"

namespace elbowroom {

/// The area that a freehand stroke encloses, cut into convex pieces. The stroke is closed from its
/// end to its start. It may cross itself, and what it circles twice is still inside.
class Lasso {
 public:
  using Trapezium = std::array<vec2, 4>;

  /// Only an even share of the points of a very long stroke is kept.
  explicit Lasso(std::span<const vec2> stroke);

  [[nodiscard]] bool touches(const Circle& circle) const;
  [[nodiscard]] bool touches(std::span<const vec2> convex_polygon) const;

  /// They don't overlap, so they can also be drawn as the lasso's fill.
  [[nodiscard]] std::span<const Trapezium> pieces() const { return pieces_; }

 private:
  std::vector<Trapezium> pieces_;
};

}  // namespace elbowroom
