#pragma once

#include "ui/contacts/contact_editing.hpp"
#include "ui/timeline/time_axis.hpp"

namespace elbowroom::ui {

/// The contacts on the timeline: a row for each part that has any.
class ContactBars {
 public:
  explicit ContactBars(Workspace& workspace) : workspace_(workspace) {}

  [[nodiscard]] float height() const;
  /// At the cursor, which it moves down.
  void draw(const TimeAxis& axis);

 private:
  struct Spot {
    int index = 0;
    int FrameRange::* end = nullptr;  ///< Null for the bar's middle.
  };

  [[nodiscard]] std::vector<Joint> rows() const;
  [[nodiscard]] std::optional<Spot> spot_at(const TimeAxis& axis, Joint row, float x) const;
  void use_mouse(const TimeAxis& axis, const std::vector<Joint>& rows, float top);

  Workspace& workspace_;
  ContactDrag drag_;
  int FrameRange::* dragged_end_ = nullptr;
  float pressed_x_ = 0;
};

}  // namespace elbowroom::ui
