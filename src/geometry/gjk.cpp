#include "geometry/gjk.hpp"

namespace elbowroom::gjk {
namespace {

constexpr int max_rounds = 64;

void keep(const Vertex& a, Simplex& simplex) {
  simplex.vertices[0] = a;
  simplex.weights[0] = 1;
  simplex.count = 1;
  simplex.nearest = a.point;
}

void keep(const Vertex& a, const Vertex& b, double towards_b, Simplex& simplex) {
  simplex.vertices[0] = a;
  simplex.vertices[1] = b;
  simplex.weights = {1 - towards_b, towards_b};
  simplex.count = 2;
  simplex.nearest = a.point + (b.point - a.point) * towards_b;
}

void nearest_on_segment(const Vertex& a, const Vertex& b, Simplex& simplex) {
  const dvec3 ab = b.point - a.point;
  const double along = -dot(a.point, ab);
  if (along <= 0) {
    keep(a, simplex);
  } else if (along >= dot(ab, ab)) {
    keep(b, simplex);
  } else {
    keep(a, b, along / dot(ab, ab), simplex);
  }
}

/// Of the tetrahedron that `apex` makes with the triangle `base`. Returns whether that holds the
/// origin. The base was the nearest before, so only the other sides can be nearer.
bool nearest_on_tetrahedron(const Simplex& base, const Vertex& apex, Simplex& simplex) {
  const auto& corners = base.vertices;
  std::array<double, 3> volumes{};
  for (int i = 0; i < 3; ++i) {
    volumes[i] = dot(apex.point, cross(corners[i].point, corners[(i + 1) % 3].point));
  }
  const double whole = volumes[0] + volumes[1] + volumes[2] -
                       dot(corners[0].point, cross(corners[1].point, corners[2].point));
  bool inside = true;
  for (int i = 0; i < 3; ++i) {
    if (volumes[i] * whole > 0) continue;
    Simplex other;
    nearest_on_triangle(apex, corners[i], corners[(i + 1) % 3], inside ? simplex : other);
    if (!inside && dot(other.nearest, other.nearest) < dot(simplex.nearest, simplex.nearest)) {
      simplex = other;
    }
    inside = false;
  }
  return inside;
}

}  // namespace

Difference::Difference(const Convex& a, const Convex& b)
    : a_(&a),
      b_(&b),
      b_axes_(mat3_cast(conjugate(a.frame.rotation) * b.frame.rotation)),
      b_position_(a.frame.to_local(b.frame.position)),
      centre_(-b_position_) {
  const auto size = [](const Convex& shape) {
    const vec3 corner =
        shape.hull ? max(shape.hull->bounds.max, -shape.hull->bounds.min) : shape.half_size;
    return corner.x + corner.y + corner.z;
  };
  precision_ = 1e-7f * (size(a) + size(b)) + 1e-12f;
  if (a.hull) centre_ += a.hull->bounds.centre();
  if (b.hull) centre_ -= b_axes_ * b.hull->bounds.centre();
}

vec3 Simplex::on_a() const {
  dvec3 sum(0);
  for (int i = 0; i < count; ++i) sum += dvec3(vertices[i].on_a) * weights[i];
  return sum;
}

void nearest_on_triangle(const Vertex& a, const Vertex& b, const Vertex& c, Simplex& simplex) {
  // The origin's projection has a weight below 0 for each edge that it is beyond.
  const dvec3 ab = b.point - a.point;
  const dvec3 ac = c.point - a.point;
  const dvec3 normal = cross(ab, ac);
  const double square = dot(normal, normal);
  const dvec3 lever = cross(normal, a.point);
  const double for_b = -dot(lever, ac);
  const double for_c = dot(lever, ab);
  const double for_a = square - for_b - for_c;
  if (for_a > 0 && for_b > 0 && for_c > 0) {
    const double inverse = 1 / square;
    simplex.vertices[0] = a;
    simplex.vertices[1] = b;
    simplex.vertices[2] = c;
    simplex.weights = {for_a * inverse, for_b * inverse, for_c * inverse};
    simplex.count = 3;
    simplex.nearest = normal * (dot(normal, a.point) * inverse);
    return;
  }
  // Beyond two edges, the nearest is the one that leads towards the origin from their corner.
  const auto either = [&](const Vertex& corner, const Vertex& one, const Vertex& other) {
    const bool leads = dot(corner.point, one.point - corner.point) < 0;
    nearest_on_segment(corner, leads ? one : other, simplex);
  };
  if (for_c <= 0 && for_b <= 0) {
    either(a, b, c);
  } else if (for_a <= 0 && for_c <= 0) {
    either(b, a, c);
  } else if (for_a <= 0 && for_b <= 0) {
    either(c, a, b);
  } else {
    nearest_on_segment(for_a <= 0 ? b : a, for_c <= 0 ? b : c, simplex);
  }
}

Outcome approach(const Difference& difference, float within, Simplex& simplex) {
  const double precision_squared = difference.precision() * difference.precision();
  const double within_squared = squared(std::max(within, 0.0f));
  // Each round builds one of these from the other.
  Simplex spare;
  Simplex* now = &simplex;
  Simplex* next = &spare;
  const auto finish = [&](Outcome outcome) {
    if (now != &simplex) simplex = *now;
    return outcome;
  };

  keep(difference.support(-difference.centre()), simplex);
  for (int round = 0; round < max_rounds; ++round) {
    const double square = dot(now->nearest, now->nearest);
    if (square <= 16 * precision_squared) return finish(Outcome::Overlapping);
    const Vertex vertex = difference.support(-now->nearest);
    // The distance is between reach / |nearest| and |nearest|.
    const double reach = dot(vertex.point, now->nearest);
    if (reach > 0 && reach * reach > within_squared * square) return finish(Outcome::Beyond);
    const double doubt = square - reach;
    if (doubt <= 0 || doubt * doubt <= precision_squared * square) return finish(Outcome::Apart);

    if (now->count == 1) {
      nearest_on_segment(vertex, now->vertices[0], *next);
    } else if (now->count == 2) {
      nearest_on_triangle(vertex, now->vertices[0], now->vertices[1], *next);
    } else if (nearest_on_tetrahedron(*now, vertex, *next)) {
      if (reach > 0) return finish(Outcome::Apart);
      now->vertices[now->count++] = vertex;
      return finish(Outcome::Overlapping);
    }
    if (!(dot(next->nearest, next->nearest) < square)) return finish(Outcome::Apart);
    std::swap(now, next);
  }
  return finish(Outcome::OutOfRounds);
}

}  // namespace elbowroom::gjk
