#include "geometry/polygon.hpp"

#include <algorithm>
#include <ranges>

namespace elbowroom {
namespace {

/// Tries axes on two polygons, of which the first is thickened by a radius.
class AxisSearch {
 public:
  AxisSearch(std::span<const vec2> a, float radius, std::span<const vec2> b)
      : a_(a), b_(b), radius_(radius) {
    // With no area, shapes may have no edge that parts them. If any axis does, this one does.
    const auto middle = [](std::span<const vec2> polygon) {
      return std::ranges::fold_left(polygon, vec2(0), std::plus()) / ratio(count_of(polygon), 1);
    };
    try_axis(middle(a) - middle(b));
    try_axis({1, 0});
    try_edges(a);
    try_edges(b);
  }

  void try_axis(vec2 axis) {
    if (depth_ < 0 || !(dot(axis, axis) > 1e-30f)) return;
    axis = normalize(axis);
    const auto along = std::views::transform([&](vec2 point) { return dot(point - b_[0], axis); });
    const auto [low_a, high_a] = std::ranges::minmax(a_ | along);
    const auto [low_b, high_b] = std::ranges::minmax(b_ | along);
    const float forwards = high_b - low_a + radius_;
    const float backwards = high_a - low_b + radius_;
    if (std::min(forwards, backwards) >= depth_) return;
    depth_ = std::min(forwards, backwards);
    way_ = forwards <= backwards ? axis : -axis;
  }

  [[nodiscard]] std::optional<vec2> translation() const {
    return depth_ >= 0 ? std::optional(way_ * depth_) : std::nullopt;
  }

 private:
  void try_edges(std::span<const vec2> polygon) {
    vec2 from = polygon.back();
    for (const vec2 to : polygon) {
      try_axis({to.y - from.y, from.x - to.x});
      from = to;
    }
  }

  std::span<const vec2> a_, b_;
  float radius_;
  float depth_ = infinity;
  vec2 way_{0};
};

}  // namespace

std::optional<vec2> least_translation(std::span<const vec2> polygon, std::span<const vec2> other) {
  if (polygon.empty() || other.empty()) return std::nullopt;
  return AxisSearch(polygon, 0, other).translation();
}

std::optional<vec2> least_translation(const Circle& circle, std::span<const vec2> polygon) {
  if (polygon.empty()) return std::nullopt;
  AxisSearch search({&circle.centre, 1}, circle.radius, polygon);
  const auto gap = [&](vec2 corner) { return distance(corner, circle.centre); };
  search.try_axis(circle.centre - std::ranges::min(polygon, {}, gap));
  return search.translation();
}

std::vector<vec2> convex_outline(std::span<const vec2> points) {
  std::vector<vec2> sorted(points.begin(), points.end());
  std::erase_if(sorted, [](vec2 point) { return !std::isfinite(point.x + point.y); });
  std::ranges::sort(sorted, {}, [](vec2 point) { return std::pair(point.x, point.y); });
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
  if (sorted.size() < 3) return sorted;

  // Along the bottom and back along the top, dropping each corner that doesn't turn left.
  std::vector<vec2> outline;
  for (int pass = 0; pass < 2; ++pass) {
    const size_t start = outline.size();
    for (const vec2 point : sorted) {
      while (outline.size() >= start + 2 &&
             cross_2d(outline.back() - outline[outline.size() - 2], point - outline.back()) <= 0) {
        outline.pop_back();
      }
      outline.push_back(point);
    }
    outline.pop_back();
    std::ranges::reverse(sorted);
  }
  return outline;
}

}  // namespace elbowroom
