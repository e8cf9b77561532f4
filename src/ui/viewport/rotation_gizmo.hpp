#pragma once

#include "ui/viewport/gizmo.hpp"

namespace elbowroom::ui {

/// Three rings about the axes of what is selected, and one about the line of sight. A drag turns
/// the rotation that it began with by one angle about one axis, so nothing can flip at 90°.
class RotationGizmo final : public Gizmo {
 public:
  RotationGizmo() : Gizmo("Rotate {}") {}

  void draw(const Workspace& workspace, const Projection& projection) const;

  bool snaps = false;

 private:
  [[nodiscard]] bool suits(const Workspace& workspace) const override {
    return can_rotate(workspace);
  }
  [[nodiscard]] std::optional<int> part_at(const Workspace& workspace, const Projection& projection,
                                           vec2 pixel) const override;
  void begin(const Workspace& workspace, const Projection& projection) override;
  void follow_mouse(const Workspace& workspace, const Projection& projection) override;
  void aim(const Workspace& workspace, const Projection& projection);

  int ring_ = 0;
  quat start_frame_{1, 0, 0, 0};
  vec3 turn_axis_{0};
  /// Where a ring is seen edge on, the mouse pulls it along this instead of circling it.
  std::optional<vec2> pull_;
  vec2 last_mouse_{0};
  float angle_rad_ = 0;
  float applied_rad_ = 0;
};

}  // namespace elbowroom::ui
