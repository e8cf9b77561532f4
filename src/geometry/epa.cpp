#include <algorithm>
#include <functional>

#include "geometry/gjk.hpp"

namespace elbowroom::gjk {
namespace {

constexpr int max_vertices = 160;
constexpr int max_sides = 2 * max_vertices;

struct Side {
  std::array<uint8_t, 3> corners;
  dvec3 normal;
  double distance;
};

/// Adds vertices until there are four. If the difference is flat, returns its normal instead.
std::optional<dvec3> fill_out(const Difference& difference, Simplex& simplex) {
  auto& vertices = simplex.vertices;
  while (simplex.count < 4) {
    // The directions in which the simplex has no extent yet.
    std::array<dvec3, 3> ways{dvec3(y_axis), dvec3(x_axis), dvec3(z_axis)};
    if (simplex.count > 1) {
      const dvec3 edge = normalize(vertices[1].point - vertices[0].point);
      const dvec3 other = simplex.count == 3 ? vertices[2].point - vertices[0].point
                                             : dvec3(perpendicular_to(vec3(edge)));
      ways[0] = normalize(cross(edge, other));
      ways[1] = cross(edge, ways[0]);
    }
    double furthest = difference.precision();
    bool found = false;
    for (int i = 0; i < 2 * (4 - simplex.count); ++i) {
      const dvec3 way = i % 2 == 0 ? ways[i / 2] : -ways[i / 2];
      const Vertex vertex = difference.support(way);
      const double reach = dot(vertex.point - vertices[0].point, way);
      if (!(reach > furthest)) continue;
      furthest = reach;
      vertices[simplex.count] = vertex;
      found = true;
    }
    if (!found) return ways[0];
    ++simplex.count;
  }
  return std::nullopt;
}

// Its arrays are large, and written before they are read.
class Polytope {
 public:
  explicit Polytope(const std::array<Vertex, 4>& corners) {
    std::ranges::copy(corners, vertices_.begin());
    const dvec3 origin = corners[0].point;
    const dvec3 up = cross(corners[1].point - origin, corners[2].point - origin);
    if (dot(up, corners[3].point - origin) > 0) std::swap(vertices_[1], vertices_[2]);
    add_side(0, 1, 2);
    add_side(1, 0, 3);
    add_side(2, 1, 3);
    add_side(0, 2, 3);
  }

  [[nodiscard]] const Side& nearest_side() const {
    return *std::ranges::min_element(sides(), {}, &Side::distance);
  }

  /// Replaces the sides that `vertex` is more than `slack` above. Returns whether there was room.
  bool add(const Vertex& vertex, double slack) {
    if (vertex_count_ == max_vertices) return false;
    const auto sees = [&](const Side& side) {
      return dot(side.normal, vertex.point) - side.distance > slack;
    };
    const auto seen =
        std::ranges::partition(std::span(sides_).first(side_count_), std::not_fn(sees));
    std::array<std::array<uint8_t, 2>, 3 * max_sides> horizon;
    int count = 0;
    for (const Side& side : seen) {
      for (int i = 0; i < 3; ++i) {
        // An edge between two such sides comes up once each way, and so drops out.
        const uint8_t from = side.corners[i];
        const uint8_t to = side.corners[(i + 1) % 3];
        int twin = 0;
        while (twin < count && (horizon[twin][0] != to || horizon[twin][1] != from)) ++twin;
        if (twin < count) {
          horizon[twin] = horizon[--count];
        } else {
          horizon[count++] = {from, to};
        }
      }
    }
    if (count == 0 || side_count_ - count_of(seen) + count > max_sides) return false;
    side_count_ -= count_of(seen);
    vertices_[vertex_count_] = vertex;
    for (int i = 0; i < count; ++i) add_side(horizon[i][0], horizon[i][1], vertex_count_);
    ++vertex_count_;
    return true;
  }

  /// The first shape's part in the point of the surface nearest to `point`. Several sides may share
  /// that point's plane, so each is tried.
  [[nodiscard]] vec3 on_a_at(const dvec3& point) const {
    double highest = -std::numeric_limits<double>::infinity();
    const auto height = [&](const Side& side) { return dot(side.normal, point) - side.distance; };
    for (const Side& side : sides()) highest = std::max(highest, height(side));
    double least = std::numeric_limits<double>::infinity();
    vec3 result = vertices_[0].on_a;
    for (const Side& side : sides()) {
      if (height(side) < highest - 1e-5) continue;
      const auto corner = [&](int i) {
        const Vertex& vertex = vertices_[side.corners[i]];
        return Vertex{vertex.point - point, vertex.on_a};
      };
      Simplex simplex;
      nearest_on_triangle(corner(0), corner(1), corner(2), simplex);
      if (const double square = dot(simplex.nearest, simplex.nearest); square < least) {
        least = square;
        result = simplex.on_a();
      }
    }
    return result;
  }

 private:
  [[nodiscard]] std::span<const Side> sides() const { return std::span(sides_).first(side_count_); }

  void add_side(uint8_t a, uint8_t b, uint8_t c) {
    const dvec3 origin = vertices_[a].point;
    const dvec3 area = cross(vertices_[b].point - origin, vertices_[c].point - origin);
    const double size = length(area);
    // A side with no area is never the nearest, and never seen.
    sides_[side_count_++] = size > 0 ? Side{{a, b, c}, area / size, dot(area, origin) / size}
                                     : Side{{a, b, c}, dvec3(0), 1e30};
  }

  std::array<Vertex, max_vertices> vertices_;
  std::array<Side, max_sides> sides_;
  uint8_t vertex_count_ = 4;
  int side_count_ = 0;
};

}  // namespace

Exit expand(const Difference& difference, Simplex simplex) {
  if (simplex.count < 4) {
    const vec3 touching = simplex.on_a();
    if (const auto normal = fill_out(difference, simplex)) return {0, *normal, touching};
  }
  Polytope polytope(simplex.vertices);
  // The depth lies between the nearest side's distance and the least reach along any normal. The
  // latter is kept, since moving by it always parts the shapes.
  Exit best{.depth = std::numeric_limits<double>::infinity(), .converged = false};
  for (int round = 0; round < max_vertices; ++round) {
    const Side side = polytope.nearest_side();
    const Vertex vertex = difference.support(side.normal);
    const double reach = dot(vertex.point, side.normal);
    best.converged = reach - side.distance <= 4 * difference.precision();
    if (reach < best.depth || best.converged) {
      best.depth = reach;
      best.normal = side.normal;
    }
    if (best.converged || !polytope.add(vertex, 1e-3 * difference.precision())) break;
  }
  best.on_a = polytope.on_a_at(best.normal * best.depth);
  return best;
}

}  // namespace elbowroom::gjk
