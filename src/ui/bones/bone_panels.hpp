#pragma once

#include "ui/workspace.hpp"

// What the outliner and the inspector show for a character that is no humanoid.
namespace elbowroom::ui {

/// As a tree, or only those with `search` in their names.
void draw_bone_list(Workspace& workspace, const std::string& search);

/// In the place of a tab that needs a humanoid.
void draw_what_is_off(Workspace& workspace);

/// The selected bone's angles.
class BonePanel {
 public:
  void draw(Workspace& workspace);

 private:
  /// While a slider is held, the angles that it has set. A rotation has two triples.
  std::optional<vec3> held_deg_;
};

}  // namespace elbowroom::ui
