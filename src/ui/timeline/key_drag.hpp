#pragma once

#include "ui/timeline/time_axis.hpp"

namespace elbowroom::ui {

/// Moves, copies or scales the chosen keys with the mouse, as one undo step.
class KeyDrag {
 public:
  enum class Kind : uint8_t { Move, Duplicate, Scale };

  /// With `held`, the frame of the key under the pressed button, it ends when that is let go.
  /// Without, it ends with a click, as Blender's G does. Some keys must be chosen.
  KeyDrag(Workspace& workspace, const TimeAxis& axis, Kind kind, std::optional<int> held = {});

  /// False once it has ended.
  bool update(Workspace& workspace);

  /// As it was at the start, since a drag may make the timeline longer.
  [[nodiscard]] const TimeAxis& axis() const { return axis_; }

 private:
  void take_typing();
  /// Gives what the drag has done, in words.
  std::string follow_mouse(Workspace& workspace);

  TimeAxis axis_;
  Kind kind_;
  bool held_;
  KeyLayer start_;
  int start_length_;
  KeySelection selection_;
  KeyBundle keys_;
  FrameRange extent_;
  int pivot_;  ///< What scaling is about: the playhead.
  int lead_;   ///< The key that follows the mouse, and snaps.
  int led_to_;
  float start_x_;
  std::string typed_;  ///< Frames to move by, or a factor, in the place of the mouse.
};

}  // namespace elbowroom::ui
