#pragma once

#include "physics/body.hpp"

namespace elbowroom::physics {

/// A body, with what the world works out and remembers about it.
struct BodyState : Body {
  /// One of the shapes, where it is in the world.
  struct Part {
    Convex shape;
    Aabb bounds;
    Sphere kernel_local;  ///< Well inside the shape, in the body's frame.
  };

  explicit BodyState(Body body);

  /// Sets `frame`, and all that follows from it.
  void place(const Rigid& new_frame);

  /// Whether it can disturb anything in this step.
  [[nodiscard]] bool is_active() const {
    return motion == Motion::Dynamic ? !asleep : velocity != vec3(0) || spin != vec3(0);
  }
  /// The most that turning adds to the speed of its surface.
  [[nodiscard]] float turning_speed() const { return length(spin) * core_reach; }
  /// Where something within `box` that moves with this body may get to in `time_s`.
  [[nodiscard]] Aabb swept(Aabb box, float time_s) const;

  std::vector<Part> parts;
  Aabb bounds;
  vec3 centre{0};  ///< Of mass.
  vec3 centre_local{0};
  mat3 inverse_inertia_local{0};
  float core_reach = 0;  ///< From `centre`, leaving out the shapes' radii.
  float reach = 0;

  Rigid before;  ///< The frame at the start of the step.
  Rigid target;  ///< Of a kinematic body, for the end of the step.

  float still_s = 0;
  bool asleep = false;
  int island = 0;  ///< Shared by bodies that fell asleep together.
};

/// Shapes nearer than this get a contact, so that resting ones keep theirs.
inline constexpr float contact_gap_m = 0.004f;
inline constexpr float max_speed = 1000;
inline constexpr float max_spin = 100;

}  // namespace elbowroom::physics
