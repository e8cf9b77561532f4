#include "geometry/quickhull.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "geometry/aabb.hpp"

namespace elbowroom {
namespace {

using Exact = glm::vec<3, int64_t>;

/// Points are snapped to this many steps, so that a determinant fits 64 bits. The side of a plane
/// that a point is on is then exact, and no input can tear the surface.
constexpr double grid_steps = 1 << 20U;

struct Side {
  std::array<int, 3> corners{};
  Exact normal{0};
  int64_t offset = 0;
  double inverse_length = 0;
  int first_outside = -1;  ///< Heads the list of the points that wait above this side.
  int furthest = -1;
  double furthest_height = 0;

  [[nodiscard]] int64_t height(const Exact& p) const {
    return normal.x * p.x + normal.y * p.y + normal.z * p.z - offset;
  }
};

class Builder {
 public:
  Builder(std::span<const vec3> points, float tolerance) : next_outside_(points.size()) {
    const Aabb box = bounding_box(points);
    const double scale = grid_steps / box.size()[largest_axis(box.size())];
    const glm::dvec3 origin(box.min);
    tolerance_ = tolerance * scale;
    points_.reserve(points.size());
    for (const vec3 point : points)
      points_.emplace_back((glm::dvec3(point) - origin) * scale + 0.5);
  }

  void start(std::array<int, 4> seed) {
    auto [a, b, c, d] = seed;
    if (side_through(a, b, c).height(points_[d]) > 0) std::swap(b, c);
    sides_ = {side_through(a, b, c), side_through(b, a, d), side_through(c, b, d),
              side_through(a, c, d)};
    for (int point = 0; point < count_of(points_); ++point) assign(point, sides_);
  }

  /// Returns whether there was a point to add.
  bool grow() {
    const int apex = std::ranges::max_element(sides_, {}, &Side::furthest_height)->furthest;
    if (apex < 0) return false;
    horizon_.clear();
    orphans_.clear();
    std::erase_if(sides_, [&](const Side& side) {
      if (side.height(points_[apex]) <= 0) return false;
      for (int i = 0; i < 3; ++i) toggle_edge(side.corners[i], side.corners[(i + 1) % 3]);
      orphans_.push_back(side.first_outside);
      return true;
    });
    const size_t kept = sides_.size();
    for (const auto& [from, to] : horizon_) sides_.push_back(side_through(from, to, apex));
    for (int point : orphans_) {
      while (point >= 0) {
        assign(std::exchange(point, next_outside_[point]), std::span(sides_).subspan(kept));
      }
    }
    return true;
  }

  [[nodiscard]] int vertex_count() const { return count_of(sides_) / 2 + 2; }

  [[nodiscard]] std::vector<HullTriangle> triangles() const {
    std::vector<HullTriangle> result;
    result.reserve(sides_.size());
    for (const Side& side : sides_) result.push_back({side.corners, glm::dvec3(side.normal)});
    return result;
  }

 private:
  [[nodiscard]] Side side_through(int a, int b, int c) const {
    const Exact u = points_[b] - points_[a];
    const Exact v = points_[c] - points_[a];
    Side side{{a, b, c}, {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x}};
    side.offset = side.height(points_[a]);
    side.inverse_length = 1 / std::max(length(glm::dvec3(side.normal)), 1.0);
    return side;
  }

  void assign(int point, std::span<Side> sides) {
    Side* best = nullptr;
    double greatest = tolerance_;
    for (Side& side : sides) {
      const double height = static_cast<double>(side.height(points_[point])) * side.inverse_length;
      if (height <= greatest) continue;
      greatest = height;
      best = &side;
    }
    if (!best) return;
    next_outside_[point] = std::exchange(best->first_outside, point);
    if (greatest <= best->furthest_height) return;
    best->furthest_height = greatest;
    best->furthest = point;
  }

  /// An edge between two removed sides comes up once each way, and so drops out.
  void toggle_edge(int from, int to) {
    if (std::erase(horizon_, std::pair(to, from)) == 0) horizon_.emplace_back(from, to);
  }

  std::vector<Exact> points_;
  std::vector<int> next_outside_;
  double tolerance_ = 0;
  std::vector<Side> sides_;
  std::vector<std::pair<int, int>> horizon_;
  std::vector<int> orphans_;
};

}  // namespace

std::vector<HullTriangle> quickhull(std::span<const vec3> points, std::array<int, 4> seed,
                                    int max_vertices, float tolerance) {
  Builder builder(points, tolerance);
  builder.start(seed);
  // A new vertex can bury older ones, so there may be more rounds than vertices.
  for (int round = 0; round < 4 * max_vertices; ++round) {
    if (builder.vertex_count() >= max_vertices || !builder.grow()) break;
  }
  return builder.triangles();
}

}  // namespace elbowroom
