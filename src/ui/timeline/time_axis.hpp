#pragma once

#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// Where frames lie across the timeline.
struct TimeAxis {
  float left = 0;
  float right = 1;
  vec2 frames{0, 1};  ///< At `left` and `right`.

  [[nodiscard]] float per_frame() const { return (right - left) / (frames.y - frames.x); }
  [[nodiscard]] float x_of(double frame) const {
    return left + static_cast<float>(frame - frames.x) * per_frame();
  }
  [[nodiscard]] float frame_at(float x) const { return frames.x + (x - left) / per_frame(); }
};

TimeAxis axis_between(float left, float right, const Workspace& workspace);

/// These keep some of the animation in sight, and zoom out no further than all of it.
void pan(Workspace& workspace, const TimeAxis& axis, float pixels);
void zoom(Workspace& workspace, const TimeAxis& axis, float about_x, float factor);

/// Whether dragged keys and the playhead snap to the beat just now. Ctrl does the opposite.
bool snaps_to_beats(const Workspace& workspace);
/// The frame of the beat grid's nearest line.
int nearest_beat(const Scene& scene, double frame);

/// A line for each bar, beat or part of one, as far as there is room, or else for some frames.
void draw_grid(const Workspace& workspace, const TimeAxis& axis, float top, float bottom);
/// The smallest round number of frames that leaves room for a label.
int label_step(const TimeAxis& axis);

}  // namespace elbowroom::ui
