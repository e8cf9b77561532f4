#pragma once

#include "render/camera.hpp"
#include "ui/viewport/manipulation.hpp"

namespace elbowroom::ui {

/// Three rings about the axes of what is selected, and one about the line of sight. A drag turns
/// the rotation that it began with by one angle about one axis, so nothing can flip at 90°.
class RotationGizmo {
 public:
  /// Starts a drag that needs no button held, as Blender's R does.
  void start_free(Workspace& workspace, const Projection& projection);

  /// True while it has the mouse: over a ring, or dragging. `hovering` is whether the mouse is
  /// free.
  bool update(Workspace& workspace, const Projection& projection, bool hovering, bool snaps);
  void draw(const Workspace& workspace, const Projection& projection) const;

  [[nodiscard]] bool dragging() const { return drag_.has_value(); }

 private:
  struct Drag {
    std::unique_ptr<Manipulation> manipulation;
    int ring = 0;
    bool free = false;
    quat start_frame;
    vec3 axis;
    /// Where a ring is seen edge on, the mouse pulls it along this instead of circling it.
    std::optional<vec2> pull;
    vec2 last_mouse;
    float angle_rad = 0;
    float applied_rad = 0;
  };

  void begin(Workspace& workspace, const Projection& projection, int ring, bool free);
  void aim(const Workspace& workspace, const Projection& projection, int ring);
  void follow_mouse(Workspace& workspace, const Projection& projection, bool snaps);

  std::optional<Drag> drag_;
  std::optional<int> hovered_;
};

}  // namespace elbowroom::ui
