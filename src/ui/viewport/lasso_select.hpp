#pragma once

#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// Selects the joints that a freehand stroke goes round, or the props.
class LassoSelect {
 public:
  /// Whether the button that has just been pressed starts one.
  static bool is_asked_for();

  /// Once a frame while the button is held, and `finish` when it is let go.
  void follow_mouse();
  void finish(Workspace& workspace, const Projection& projection);
  void draw() const;
  [[nodiscard]] bool is_under_way() const { return !stroke_.empty(); }

 private:
  std::vector<vec2> stroke_;
};

}  // namespace elbowroom::ui
