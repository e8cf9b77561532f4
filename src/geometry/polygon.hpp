#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/vector.hpp"

// The separating axis test in the plane. A polygon is convex, with its corners in order either way
// round. It may be as little as a line or a point.
namespace elbowroom {

struct Circle {
  vec2 centre{0};
  float radius = 0;
};

/// The least move of the first that parts the two, or nothing if they don't even touch.
std::optional<vec2> least_translation(std::span<const vec2> polygon, std::span<const vec2> other);
std::optional<vec2> least_translation(const Circle& circle, std::span<const vec2> polygon);

/// The convex polygon around points, such as a shape's projected vertices. Those that aren't finite
/// are left out.
std::vector<vec2> convex_outline(std::span<const vec2> points);

/// Positive where `b` points anticlockwise of `a`, with Y up.
inline float cross_2d(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

}  // namespace elbowroom
