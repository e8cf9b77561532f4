#pragma once

#include "ui/viewport/manipulation.hpp"

namespace elbowroom::ui {

/// A square on each of the selected prop's own axes. The size follows the mouse's distance from the
/// centre.
class ScaleGizmo {
 public:
  /// On all axes, with no button held, as Blender's S does.
  void start_free(Workspace& workspace, const Projection& projection);

  /// True while it has the mouse. `hovering` is whether the mouse is free.
  bool update(Workspace& workspace, const Projection& projection, bool hovering);
  void draw(const Workspace& workspace, const Projection& projection) const;
  [[nodiscard]] bool dragging() const { return drag_.has_value(); }

 private:
  struct Drag {
    std::unique_ptr<Manipulation> manipulation;
    std::optional<int> axis;
    bool held;
    vec2 centre;
    float start_reach;
    vec3 factors{1};
  };

  void begin(Workspace& workspace, const Projection& projection, std::optional<int> axis);

  std::optional<Drag> drag_;
  std::optional<int> hovered_;
};

}  // namespace elbowroom::ui
