#include "geometry/lasso.hpp"

#include <algorithm>

namespace elbowroom {
namespace {

constexpr size_t max_points = 256;

struct Stroke {
  vec2 low, high;
  int winding;

  [[nodiscard]] vec2 at(float y) const {
    return {glm::mix(low.x, high.x, (y - low.y) / (high.y - low.y)), y};
  }
};

/// The edges that are not level.
std::vector<Stroke> edges_of(std::span<const vec2> stroke) {
  std::vector<vec2> points;
  const size_t stride = (stroke.size() + max_points - 1) / max_points;
  for (size_t i = 0; i < stroke.size(); i += stride) {
    if (all(lessThan(abs(stroke[i]), vec2(1e15f)))) points.push_back(stroke[i]);
  }
  std::vector<Stroke> edges;
  for (size_t i = 0; i < points.size(); ++i) {
    const vec2 from = points[i];
    const vec2 to = points[(i + 1) % points.size()];
    if (from.y < to.y) edges.push_back({from, to, 1});
    if (from.y > to.y) edges.push_back({to, from, -1});
  }
  return edges;
}

/// The heights at which edges end or cross. Between two of them, edges keep their order.
std::vector<float> levels_of(std::span<const Stroke> edges) {
  std::vector<float> levels;
  for (size_t i = 0; i < edges.size(); ++i) {
    levels.insert(levels.end(), {edges[i].low.y, edges[i].high.y});
    for (const Stroke& other : edges.first(i)) {
      const float low = std::max(edges[i].low.y, other.low.y);
      const float high = std::min(edges[i].high.y, other.high.y);
      if (low >= high) continue;
      const float before = edges[i].at(low).x - other.at(low).x;
      const float after = edges[i].at(high).x - other.at(high).x;
      if (before * after < 0) levels.push_back(glm::mix(low, high, before / (before - after)));
    }
  }
  std::ranges::sort(levels);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  return levels;
}

}  // namespace

Lasso::Lasso(std::span<const vec2> stroke) {
  const std::vector<Stroke> edges = edges_of(stroke);
  const std::vector<float> levels = levels_of(edges);
  // For each edge, the last piece that it was the left side of, and that piece's right side.
  std::vector<std::pair<int, int>> last(edges.size(), {-1, -1});
  std::vector<std::pair<float, int>> crossing;
  for (size_t level = 1; level < levels.size(); ++level) {
    const float low = levels[level - 1];
    const float high = levels[level];
    crossing.clear();
    for (int i = 0; i < count_of(edges); ++i) {
      if (edges[i].low.y > low || edges[i].high.y < high) continue;
      crossing.emplace_back(edges[i].at(low).x + edges[i].at(high).x, i);
    }
    std::ranges::sort(crossing);
    int winding = 0;
    int left = 0;
    for (const auto& [place, edge] : crossing) {
      if (winding == 0) left = edge;
      winding += edges[edge].winding;
      if (winding != 0) continue;
      auto& [piece, right] = last[left];
      if (right != edge || pieces_[piece][2].y != low) {
        last[left] = {count_of(pieces_), edge};
        pieces_.push_back({edges[left].at(low), edges[edge].at(low)});
      }
      pieces_[piece][2] = edges[edge].at(high);
      pieces_[piece][3] = edges[left].at(high);
    }
  }
}

bool Lasso::touches(const Circle& circle) const {
  return std::ranges::any_of(pieces_, [&](const Trapezium& piece) {
    return least_translation(circle, piece).has_value();
  });
}

bool Lasso::touches(std::span<const vec2> convex_polygon) const {
  return std::ranges::any_of(pieces_, [&](const Trapezium& piece) {
    return least_translation(piece, convex_polygon).has_value();
  });
}

}  // namespace elbowroom
