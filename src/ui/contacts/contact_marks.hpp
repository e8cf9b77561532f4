#pragma once

#include "ui/contacts/contact_editing.hpp"

namespace elbowroom::ui {

/// The contacts of the present frame in the viewport: a ring where each belongs. While the Fix tab
/// is open, a ring can be dragged over the skin or the floor.
class ContactMarks {
 public:
  /// True while it has the mouse. `hovering` is whether the mouse is free.
  bool update(Workspace& workspace, const Projection& projection, bool hovering);
  void draw(const Workspace& workspace, const Projection& projection) const;

 private:
  void follow_mouse(Workspace& workspace, const Projection& projection);

  ContactDrag drag_;
  std::optional<ContactSpan> hovered_;
  ContactSpan dragged_;
  vec3 dragged_to_{0};
  /// From where a plant is on this frame to where it began.
  vec3 to_start_{0};
};

}  // namespace elbowroom::ui
