#include "geometry/mass.hpp"

namespace elbowroom {
namespace {

using glm::dmat3;
using glm::dvec3;

/// The inertia that goes with the second moment ∫ r rᵀ dV.
mat3 inertia_from(const mat3& moment) {
  return mat3(moment[0][0] + moment[1][1] + moment[2][2]) - moment;
}

mat3 diagonal(vec3 v) { return {v.x * x_axis, v.y * y_axis, v.z * z_axis}; }

MassProperties of_hull(const Hull& hull) {
  // Sums tetrahedra from one vertex. With corners 0, a, b and c, and s = a + b + c, one has
  // ∫ r dV = V·s / 4 and ∫ r rᵀ dV = V·(aaᵀ + bbᵀ + ccᵀ + ssᵀ) / 20.
  const dvec3 origin(hull.vertices[0]);
  const auto square = [](dvec3 v) { return outerProduct(v, v); };
  double volume = 0;
  dvec3 first(0);
  dmat3 second(0);
  for (const Hull::Facet& face : hull.faces) {
    const auto corner = [&](size_t i) { return dvec3(hull.vertices[face.corners[i]]) - origin; };
    for (size_t i = 2; i < face.corners.size(); ++i) {
      const dvec3 a = corner(0), b = corner(i - 1), c = corner(i);
      const double part = dot(a, cross(b, c)) / 6;
      volume += part;
      first += (a + b + c) * (part / 4);
      second += (square(a) + square(b) + square(c) + square(a + b + c)) * (part / 20);
    }
  }
  const dvec3 centre = first / volume;
  return {static_cast<float>(volume), vec3(origin + centre),
          inertia_from(mat3(second - square(centre) * volume))};
}

MassProperties of_capsule(float half_length, float radius) {
  // Each cap is half a ball, whose centre of mass is 3r/8 beyond the cylinder's end.
  const float cylinder = 2 * half_length * pi * squared(radius);
  const float ball = 4 * pi * radius * squared(radius) / 3;
  const float across = squared(radius) * (cylinder / 4 + ball / 5);
  const float along =
      cylinder * squared(half_length) / 3 +
      ball * (squared(half_length) + 0.75f * half_length * radius + squared(radius) / 5);
  return {cylinder + ball, vec3(0), inertia_from(diagonal({across, along, across}))};
}

MassProperties of_box(vec3 half_size) {
  const float volume = 8 * half_size.x * half_size.y * half_size.z;
  return {volume, vec3(0), inertia_from(diagonal(half_size * half_size * (volume / 3)))};
}

}  // namespace

MassProperties mass_properties(const Convex& shape) {
  const MassProperties local = shape.hull         ? of_hull(*shape.hull)
                               : shape.is_round() ? of_capsule(shape.half_size.y, shape.radius)
                                                  : of_box(shape.half_size);
  const mat3 turn = mat3_cast(shape.frame.rotation);
  return {local.volume, shape.frame.to_model(local.centre), turn * local.inertia * transpose(turn)};
}

MassProperties mass_properties(std::span<const Convex> shapes) {
  MassProperties whole;
  for (const Convex& shape : shapes) {
    const MassProperties part = mass_properties(shape);
    if (!(part.volume > 0)) continue;
    // About their common centre, two masses add the inertia of their reduced mass at their offset.
    const float share = part.volume / (whole.volume + part.volume);
    const vec3 offset = part.centre - whole.centre;
    whole.inertia +=
        part.inertia + inertia_from(outerProduct(offset, offset) * (whole.volume * share));
    whole.centre += offset * share;
    whole.volume += part.volume;
  }
  return whole;
}

}  // namespace elbowroom
