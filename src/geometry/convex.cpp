#include "geometry/convex.hpp"

#include "geometry/rotation.hpp"

namespace elbowroom {
namespace {

vec3 box_corner(vec3 half_size, unsigned number) {
  return half_size * vec3(number & 1U ? 1 : -1, number & 2U ? 1 : -1, number & 4U ? 1 : -1);
}

/// Points of the surface whose hull is the shape, or nearly for a round one.
std::vector<vec3> surface_points(const Convex& shape) {
  std::vector<vec3> points;
  if (shape.hull) {
    points = shape.hull->vertices;
  } else if (shape.kind == Convex::Kind::Box) {
    for (unsigned i = 0; i < 8; ++i) points.push_back(box_corner(shape.half_size, i));
  } else {
    // The poles, and rings of 10: five for a sphere, and for a capsule the middle one twice.
    for (const float end : {-1.0f, 1.0f}) {
      points.emplace_back(0, end * (shape.half_size.y + shape.radius), 0);
      for (int i = 0; i < 30; ++i) {
        const float up = pi * ratio(i / 10, 6);
        const float around = 2 * pi * ratio(i % 10, 10);
        const vec3 out(std::cos(up) * std::cos(around), end * std::sin(up),
                       std::cos(up) * std::sin(around));
        points.push_back(end * shape.half_size + out * shape.radius);
      }
    }
  }
  for (vec3& point : points) point = shape.frame.to_model(point);
  return points;
}

std::optional<float> enter_hull(const Ray& ray, const Hull& hull) {
  float enters = 0;
  float leaves = infinity;
  for (const Hull::Facet& face : hull.faces) {
    const float height = dot(face.normal, ray.origin) - face.offset;
    const float descent = -dot(face.normal, ray.direction);
    if (descent > 0) enters = std::max(enters, height / descent);
    if (descent < 0) leaves = std::min(leaves, height / descent);
    if (enters > leaves || (descent == 0 && height > 0)) return std::nullopt;
  }
  return enters;
}

void add_rings(const Convex& shape, std::vector<std::array<vec3, 2>>& lines) {
  constexpr int half_turn = 16;
  const auto add_arc = [&](vec3 centre, vec3 from, vec3 towards) {
    const auto at = [&](int i) {
      const float angle = pi * ratio(i, half_turn);
      return centre + (from * std::cos(angle) + towards * std::sin(angle)) * shape.radius;
    };
    for (int i = 0; i < half_turn; ++i) lines.push_back({at(i), at(i + 1)});
  };
  const bool has_length = shape.half_size.y > 0;
  for (const float end : {-1.0f, 1.0f}) {
    const vec3 centre = end * shape.half_size;
    add_arc(centre, x_axis, end * z_axis);
    if (has_length) add_arc(centre, x_axis, -end * z_axis);
    for (const vec3 side : {x_axis, z_axis}) {
      add_arc(centre, side, end * y_axis);
      const vec3 out = side * (end * shape.radius);
      if (has_length) lines.push_back({out - shape.half_size, out + shape.half_size});
    }
  }
}

}  // namespace

Convex Convex::sphere(const Sphere& sphere) {
  return {.kind = Kind::Sphere, .frame = {sphere.centre}, .radius = sphere.radius};
}

Convex Convex::capsule(const Capsule& capsule) {
  // Either end may be up, and the turn is most precise when it is short.
  vec3 axis = direction_or(capsule.b - capsule.a, y_axis);
  if (axis.y < 0) axis = -axis;
  return {.kind = Kind::Capsule,
          .frame = {capsule.at(0.5f), shortest_arc(y_axis, axis)},
          .half_size = {0, distance(capsule.a, capsule.b) / 2, 0},
          .radius = capsule.radius};
}

Convex Convex::box(const Obb& box) {
  return {.kind = Kind::Box, .frame = box.frame, .half_size = box.half_size};
}

Convex Convex::of(Hull hull) {
  return {.kind = Kind::Hull, .hull = std::make_shared<const Hull>(std::move(hull))};
}

Aabb Convex::bounds() const {
  const mat3 axes = mat3_cast(frame.rotation);
  if (!hull) {
    const vec3 half = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * half_size + radius;
    return {frame.position - half, frame.position + half};
  }
  Aabb box;
  for (int axis = 0; axis < 3; ++axis) {
    const vec3 along(axes[0][axis], axes[1][axis], axes[2][axis]);
    box.min[axis] = frame.position[axis] + dot(along, hull->support(-along));
    box.max[axis] = frame.position[axis] + dot(along, hull->support(along));
  }
  return box;
}

Sphere Convex::bounding_sphere() const {
  if (hull) return {frame.to_model(hull->bounds.centre()), hull->reach};
  return {frame.position, length(half_size) + radius};
}

Result<> validate(const Convex& shape) {
  const auto is_size = [](float size) { return size >= 1e-6f && size <= max_extent_m; };
  const auto refuse = [](std::string_view what, float found) {
    return fail("{} must be above 0 and at most {:.0f} km, but is {} m", tr(what),
                max_extent_m / 1000, found);
  };
  if (shape.is_round() && !is_size(shape.radius)) return refuse("a radius", shape.radius);
  if (shape.is_round() && !(shape.half_size.y >= 0 && shape.half_size.y <= max_extent_m)) {
    return refuse("a capsule's length", 2 * shape.half_size.y);
  }
  for (int axis = 0; axis < 3 && shape.kind == Convex::Kind::Box; ++axis) {
    const float side = 2 * shape.half_size[axis];
    if (!is_size(side)) return refuse("each side of a box", side);
  }
  if (shape.kind == Convex::Kind::Hull && !shape.hull) return fail("a hull has no vertices");
  if (!is_valid(shape.frame)) return fail("a shape's position or rotation is not a valid number");
  return {};
}

Result<Convex> scaled(const Convex& shape, vec3 scale) {
  if (!is_finite(scale) || any(equal(scale, vec3(0)))) {
    return fail("a scale must be finite and not 0, but is ({}, {}, {})", scale.x, scale.y, scale.z);
  }
  if (scale == vec3(1)) return shape;
  const mat3 turn = mat3_cast(shape.frame.rotation);
  const mat3 axes(turn[0] * scale, turn[1] * scale, turn[2] * scale);
  const vec3 stretch(length(axes[0]), length(axes[1]), length(axes[2]));
  const mat3 unit(axes[0] / stretch.x, axes[1] / stretch.y, axes[2] / stretch.z);
  constexpr float slight = 1e-4f;
  const bool is_square = std::abs(dot(unit[0], unit[1])) + std::abs(dot(unit[1], unit[2])) +
                             std::abs(dot(unit[2], unit[0])) <
                         slight;
  const bool is_even = distance(stretch, vec3(stretch.x)) < slight * stretch.x;
  if (!shape.hull && is_square && (is_even || !shape.is_round())) {
    Convex result = shape;
    result.frame = {shape.frame.position * scale,
                    normalize(quat_cast(mat3(unit[0], unit[1], cross(unit[0], unit[1]))))};
    result.half_size *= stretch;
    result.radius *= stretch.x;
    return validate(result).transform([&] { return result; });
  }
  std::vector<vec3> points = surface_points(shape);
  for (vec3& point : points) point *= scale;
  return convex_hull(points).transform(Convex::of);
}

std::optional<float> intersect(const Ray& ray, const Convex& shape) {
  if (shape.hull) return enter_hull(shape.frame.to_local(ray), *shape.hull);
  if (!shape.is_round()) return intersect(ray, Obb{shape.frame, shape.half_size});
  const Capsule capsule = shape.as_capsule();
  return capsule.signed_distance(ray.origin) <= 0 ? 0.0f : intersect(ray, capsule);
}

std::vector<std::array<vec3, 2>> wireframe(const Convex& shape) {
  std::vector<std::array<vec3, 2>> lines;
  if (shape.hull) {
    for (const Hull::Edge& edge : shape.hull->edges) {
      lines.push_back({shape.hull->vertices[edge.from], shape.hull->vertices[edge.to]});
    }
  } else if (shape.is_round()) {
    add_rings(shape, lines);
  } else {
    for (unsigned from = 0; from < 8; ++from) {
      for (const unsigned to : {from | 1U, from | 2U, from | 4U}) {
        if (to == from) continue;
        lines.push_back({box_corner(shape.half_size, from), box_corner(shape.half_size, to)});
      }
    }
  }
  for (auto& [from, to] : lines) {
    from = shape.frame.to_model(from);
    to = shape.frame.to_model(to);
  }
  return lines;
}

}  // namespace elbowroom
