#include "geometry/sat.hpp"

#include <algorithm>

// Everything here is in the frame of the first shape.
namespace elbowroom {
namespace {

/// Edges nearer to parallel than this squared sine give no direction, and a face serves instead.
constexpr float parallel = 1e-8f;

struct Placement {
  mat3 axes;
  vec3 position;
};

SeparatingAxis between_boxes(vec3 half_a, vec3 half_b, const Placement& b, float within) {
  SeparatingAxis best;
  const auto parts = [&](vec3 axis) {
    const float offset = dot(b.position, axis);
    const float gap = std::abs(offset) - dot(abs(axis), half_a) - dot(abs(axis * b.axes), half_b);
    if (gap > best.distance) best = {gap, offset > 0 ? -axis : axis};
    return gap > within;
  };
  const mat3 own(1);
  for (int i = 0; i < 3; ++i) {
    if (parts(own[i]) || parts(b.axes[i])) return best;
  }
  for (int i = 0; i < 9; ++i) {
    const vec3 across = cross(own[i / 3], b.axes[i % 3]);
    const float square = length_squared(across);
    if (square > parallel && parts(across * (1 / std::sqrt(square)))) break;
  }
  return best;
}

struct Crease {
  vec3 direction;
  vec3 left, right;  ///< The normals of its faces.
  vec3 point;
};

/// Calls `visit` with each face's normal and offset, until it returns true.
template <class Visit>
bool any_face(const Convex& shape, Visit visit) {
  if (shape.hull) {
    return std::ranges::any_of(shape.hull->faces,
                               [&](const auto& face) { return visit(face.normal, face.offset); });
  }
  const mat3 own(1);
  for (int i = 0; i < 3; ++i) {
    if (visit(own[i], shape.half_size[i]) || visit(-own[i], shape.half_size[i])) return true;
  }
  return false;
}

int crease_count(const Convex& shape) { return shape.hull ? count_of(shape.hull->edges) : 12; }

Crease crease_of(const Convex& shape, int index) {
  if (shape.hull) {
    const auto& [from, to, left, right] = shape.hull->edges[index];
    const vec3 point = shape.hull->vertices[from];
    return {shape.hull->vertices[to] - point, shape.hull->faces[left].normal,
            shape.hull->faces[right].normal, point};
  }
  const mat3 own(1);
  const vec3 left = own[index % 3] * (index / 3 % 2 == 0 ? 1.0f : -1.0f);
  const vec3 right = own[(index + 1) % 3] * (index < 6 ? 1.0f : -1.0f);
  return {cross(left, right), left, right, (left + right) * shape.half_size};
}

SeparatingAxis between_polyhedra(const Convex& a, const Convex& b, const Placement& place,
                                 float within) {
  SeparatingAxis best;
  // These take a direction out of `a`.
  const auto start_of_b = [&](vec3 out) {
    return dot(out, place.axes * b.core_support(-out * place.axes) + place.position);
  };
  const auto parts = [&](vec3 out, float gap) {
    if (gap > best.distance) best = {gap, -out};
    return gap > within;
  };
  const auto face_of_a = [&](vec3 out, float offset) {
    return parts(out, start_of_b(out) - offset);
  };
  const auto face_of_b = [&](vec3 normal, float offset) {
    const vec3 out = -(place.axes * normal);
    return parts(out, dot(out, place.position - a.core_support(out)) - offset);
  };
  if (any_face(a, face_of_a) || any_face(b, face_of_b)) return best;

  std::array<Crease, 3 * max_hull_vertices> creases;
  const int count = crease_count(a);
  for (int i = 0; i < count; ++i) creases[i] = crease_of(a, i);
  for (int j = 0; j < crease_count(b); ++j) {
    const Crease local = crease_of(b, j);
    const Crease other{place.axes * local.direction, place.axes * local.left,
                       place.axes * local.right, place.axes * local.point + place.position};
    for (const Crease& own : std::span(creases).first(count)) {
      // Two edges can touch only if each one's faces look to either side along the other.
      if (dot(own.left, other.direction) * dot(own.right, other.direction) > 0 ||
          dot(other.left, own.direction) * dot(other.right, own.direction) > 0) {
        continue;
      }
      vec3 out = cross(own.direction, other.direction);
      const float square = length_squared(out);
      if (square <= parallel * length_squared(own.direction) * length_squared(other.direction)) {
        continue;
      }
      out /= std::copysign(std::sqrt(square), dot(out, own.left + own.right));
      // The edges' own gap is never less than the shapes', and much cheaper.
      if (dot(out, other.left + other.right) > 0 ||
          dot(out, other.point - own.point) <= best.distance) {
        continue;
      }
      if (parts(out, start_of_b(out) - dot(out, a.core_support(out)))) return best;
    }
  }
  return best;
}

}  // namespace

SeparatingAxis best_axis(const Convex& a, const Convex& b, float within) {
  const Rigid frame = a.frame.to_local(b.frame);
  const Placement place{mat3_cast(frame.rotation), frame.position};
  const SeparatingAxis best = a.hull || b.hull
                                  ? between_polyhedra(a, b, place, within)
                                  : between_boxes(a.half_size, b.half_size, place, within);
  return {best.distance, a.frame.rotation * best.normal};
}

}  // namespace elbowroom
