#pragma once

#include <memory>

#include "geometry/capsule.hpp"
#include "geometry/hull.hpp"
#include "geometry/obb.hpp"
#include "geometry/sphere.hpp"

namespace elbowroom {

/// Any convex collider: a core, thickened by `radius`, at `frame`. Copying one allocates nothing.
/// Queries between two are in separation.hpp, and for moving ones in impact.hpp.
struct Convex {
  enum class Kind : uint8_t { Sphere, Capsule, Box, Hull };

  Kind kind = Kind::Sphere;
  Rigid frame;
  /// Of the core: 0 for a sphere, and only along Y for a capsule. A hull doesn't use it.
  vec3 half_size{0};
  float radius = 0;  ///< 0 for a box or hull.
  std::shared_ptr<const Hull> hull;

  static Convex sphere(const Sphere& sphere);
  static Convex capsule(const Capsule& capsule);
  static Convex box(const Obb& box);
  static Convex of(Hull hull);

  /// This shape, taken as lying in `parent`.
  [[nodiscard]] Convex placed(const Rigid& parent) const {
    Convex result = *this;
    result.frame = parent.to_model(frame);
    return result;
  }

  [[nodiscard]] bool is_round() const { return kind == Kind::Sphere || kind == Kind::Capsule; }
  /// The frame's Y, along which a capsule lies.
  [[nodiscard]] vec3 axis() const {
    const quat& q = frame.rotation;
    return 2.0f * vec3(q.x * q.y - q.w * q.z, 0.5f - q.x * q.x - q.z * q.z, q.y * q.z + q.w * q.x);
  }
  /// Only for a round shape.
  [[nodiscard]] Capsule as_capsule() const {
    const vec3 half = axis() * half_size.y;
    return {frame.position - half, frame.position + half, radius};
  }

  /// The point of the core furthest along `direction`. Both are in `frame`.
  [[nodiscard]] vec3 core_support(vec3 direction) const {
    if (hull) return hull->support(direction);
    return {std::copysign(half_size.x, direction.x), std::copysign(half_size.y, direction.y),
            std::copysign(half_size.z, direction.z)};
  }
  /// The point of the shape furthest along unit vector `direction`.
  [[nodiscard]] vec3 support(vec3 direction) const {
    return frame.to_model(core_support(conjugate(frame.rotation) * direction)) + direction * radius;
  }

  [[nodiscard]] Aabb bounds() const;
  [[nodiscard]] Sphere bounding_sphere() const;
};

/// Says what is wrong with a size that is zero, negative, huge or not finite, or with the frame.
Result<> validate(const Convex& shape);

/// Stretches a shape about the origin, along the axes of the space that it lies in. One that is
/// then no longer of its kind, such as a squashed ball, becomes a hull. Negative factors mirror it.
Result<Convex> scaled(const Convex& shape, vec3 scale);

/// The distance along `ray` at which it enters the shape, which is 0 from inside.
std::optional<float> intersect(const Ray& ray, const Convex& shape);

/// Lines to draw: the edges of a box or hull, or rings around a round shape.
std::vector<std::array<vec3, 2>> wireframe(const Convex& shape);

}  // namespace elbowroom
