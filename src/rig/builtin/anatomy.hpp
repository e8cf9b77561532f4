#pragma once

#include "rig/builtin/builtin.hpp"

namespace elbowroom::builtin {

/// From the middle of one finger to the next.
inline constexpr float finger_spacing = 0.026f;

/// Where the joints of a body of some shape lie in its T-pose.
class Anatomy {
 public:
  explicit Anatomy(const BodyShape& shape);

  [[nodiscard]] const BodyShape& shape() const { return shape_; }
  [[nodiscard]] vec3 operator[](Joint joint) const { return positions_[joint]; }

  /// Places a point given from the middle of a head of the usual size. A larger head grows from
  /// the chin, so that it doesn't swallow the neck.
  [[nodiscard]] vec3 on_head(vec3 offset) const;

  /// Its bones are in the order of `Joint`.
  [[nodiscard]] Skeleton skeleton() const;

 private:
  void place_left_hand();

  BodyShape shape_;
  JointMap<vec3> positions_;
};

}  // namespace elbowroom::builtin
