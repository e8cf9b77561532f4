#pragma once

#include <string>

#include "ui/actions.hpp"
#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// The character, its clips, and a searchable tree of its joints.
class Outliner {
 public:
  void draw(Workspace& workspace);

 private:
  std::string search_;
};

/// The selected joint's range, a row for each axis.
class LimitsSection {
 public:
  void draw(Workspace& workspace, Joint joint);

 private:
  void draw_axis(Workspace& workspace, Joint joint, int axis);

  /// Why the last range typed for `refused_on_` was refused.
  std::string refusal_;
  Joint refused_on_ = Joint::Hips;
};

/// The selected joint's angles and limits.
class PosePanel {
 public:
  void draw(Workspace& workspace);

 private:
  LimitsSection limits_;
};

void draw_collision_panel(Workspace& workspace);
void draw_fix_panel(Workspace& workspace);

/// Transport buttons and a ruler to scrub on, with a strip of where the clip penetrates.
void draw_timeline(Workspace& workspace);
float timeline_height();

/// Every shortcut, and what the mouse does.
void draw_help_page(bool& open, const std::vector<Menu>& menus);

}  // namespace elbowroom::ui
