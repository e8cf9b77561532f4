#pragma once

#include "geometry/aabb.hpp"
#include "geometry/rigid.hpp"

namespace elbowroom {

/// An oriented box, centred on its frame.
struct Obb {
  Rigid frame;
  vec3 half_size{0};

  [[nodiscard]] bool contains(vec3 point) const {
    return all(lessThanEqual(abs(frame.to_local(point)), half_size));
  }
  [[nodiscard]] bool overlaps(const Obb& other) const;
};

/// A tight box around finite points. It keeps the points' own axes unless others are clearly
/// better.
Obb fit_obb(std::span<const vec3> points);

/// The distance along `ray` at which it enters the box, which is 0 from inside.
std::optional<float> intersect(const Ray& ray, const Obb& box);

}  // namespace elbowroom
