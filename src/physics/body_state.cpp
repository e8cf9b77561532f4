#include "physics/body_state.hpp"

#include "geometry/mass.hpp"
#include "geometry/separation.hpp"

namespace elbowroom::physics {

Result<> validate(const Body& body) {
  if (body.shapes.empty()) return fail("a body needs at least one shape");
  for (const Convex& shape : body.shapes) {
    if (Result<> checked = validate(shape); !checked) return checked;
  }
  if (!is_valid(body.frame)) return fail("a body's position or rotation is not a valid number");
  if (!(body.mass_kg >= 1e-6f && body.mass_kg <= 1e9f)) {
    return fail("a mass must be between a milligram and a million tonnes, but is {} kg",
                body.mass_kg);
  }
  if (!(body.restitution >= 0 && body.restitution <= 1)) {
    return fail("restitution must be from 0 to 1, but is {}", body.restitution);
  }
  if (!(body.friction >= 0 && body.friction <= 100)) {
    return fail("friction must be from 0 to 100, but is {}", body.friction);
  }
  if (!(length(body.velocity) <= max_speed) || !std::isfinite(length(body.spin))) {
    return fail("a body's speed must be finite, and at most {} m/s", max_speed);
  }
  return {};
}

BodyState::BodyState(Body body) : Body(std::move(body)) {
  const MassProperties mass = mass_properties(shapes);
  centre_local = mass.centre;
  for (const Convex& shape : shapes) {
    const Sphere around = shape.bounding_sphere();
    const float furthest = distance(around.centre, centre_local) + around.radius;
    reach = std::max(reach, furthest);
    core_reach = std::max(core_reach, furthest - shape.radius);
    const vec3 middle = mass_properties(shape).centre;
    const float depth = std::max(-signed_distance(shape, middle).distance, 0.0f);
    parts.push_back({.shape = shape, .kernel_local = {middle, depth / 2}});
  }
  // Inverted at unit size, to stay within a float. A needle gets a little inertia about its length.
  const mat3 inertia = mass.inertia / mass.volume / squared(reach) + mat3(1e-4f);
  inverse_inertia_local = inverse(inertia) / (mass_kg * squared(reach));
  place({frame.position, normalize(frame.rotation)});
  before = target = frame;
}

void BodyState::place(const Rigid& new_frame) {
  frame = new_frame;
  centre = frame.to_model(centre_local);
  bounds = {};
  for (size_t i = 0; i < parts.size(); ++i) {
    parts[i].shape.frame = frame.to_model(shapes[i].frame);
    parts[i].bounds = parts[i].shape.bounds();
    bounds.add(parts[i].bounds);
  }
}

Aabb BodyState::swept(Aabb box, float time_s) const {
  box.add({box.min + velocity * time_s, box.max + velocity * time_s});
  return box.expanded(contact_gap_m / 2 + turning_speed() * time_s);
}

}  // namespace elbowroom::physics
