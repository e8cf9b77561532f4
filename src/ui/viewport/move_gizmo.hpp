#pragma once

#include "ui/viewport/gizmo.hpp"

namespace elbowroom::ui {

/// Arrows along the world's axes on what is selected, and dragging it across the view.
class MoveGizmo final : public Gizmo {
 public:
  MoveGizmo() : Gizmo("Move {}") {}

  void draw(const Workspace& workspace, const Projection& projection) const;

 private:
  [[nodiscard]] bool suits(const Workspace& workspace) const override {
    return can_move(workspace);
  }
  [[nodiscard]] std::optional<int> part_at(const Workspace& workspace, const Projection& projection,
                                           vec2 pixel) const override;
  void begin(const Workspace& workspace, const Projection& projection) override;
  void follow_mouse(const Workspace& workspace, const Projection& projection) override;

  vec3 start_{0};
  vec2 last_mouse_{0};
  vec2 pixels_{0};
  vec3 moved_{0};
};

}  // namespace elbowroom::ui
