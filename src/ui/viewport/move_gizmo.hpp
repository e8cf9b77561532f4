#pragma once

#include "ui/viewport/manipulation.hpp"

namespace elbowroom::ui {

/// Arrows along the world's axes on what is selected, and dragging it across the view.
class MoveGizmo {
 public:
  /// Starts a drag across the view. It ends when the `held` button is let go, or else with a click,
  /// as Blender's G does.
  void start(Workspace& workspace, bool held);

  /// True while it has the mouse: over an arrow, or dragging. `hovering` is whether the mouse is
  /// free.
  bool update(Workspace& workspace, const Projection& projection, bool hovering);
  void draw(const Workspace& workspace, const Projection& projection) const;
  [[nodiscard]] bool dragging() const { return drag_.has_value(); }

 private:
  struct Drag {
    std::unique_ptr<Manipulation> manipulation;
    bool held;
    vec3 start;
    vec2 last_mouse;
    std::optional<int> axis;
    vec2 pixels{0};
    vec3 moved{0};
  };

  void follow_mouse(Workspace& workspace, const Projection& projection);

  std::optional<Drag> drag_;
  std::optional<int> hovered_;
};

}  // namespace elbowroom::ui
