#include "ui/timeline/time_axis.hpp"

#include <algorithm>

namespace elbowroom::ui {
namespace {

/// All the frames and keys, with a margin so that the first and last can be gripped.
vec2 whole_view(const Scene& scene, float width) {
  int last = std::max(scene.timeline_frames() - 1, 1);
  for (const Channel channel : scene.layers().keys.channels()) {
    const Keys& keys = scene.layers().keys[channel].keys;
    if (!keys.empty()) last = std::max(last, keys.back().frame);
  }
  const float margin = static_cast<float>(last) * em(0.9f) / std::max(width - em(1.8f), 1.0f);
  return {-margin, static_cast<float>(last) + margin};
}

void show(Workspace& workspace, const TimeAxis& axis, vec2 frames) {
  const vec2 whole = whole_view(workspace.scene(), axis.right - axis.left);
  const float span = frames.y - frames.x;
  if (span >= (whole.y - whole.x) * 0.999f) {
    workspace.timeline.visible.reset();
    return;
  }
  const float first =
      std::clamp(frames.x, -em(0.9f) * span / (axis.right - axis.left), whole.y - span / 2);
  workspace.timeline.visible = {first, first + span};
}

void draw_line(float x, float top, float bottom, ImU32 ink) {
  ImGui::GetWindowDrawList()->AddRectFilled({std::floor(x), top}, {std::floor(x) + 1, bottom}, ink);
}

}  // namespace

TimeAxis axis_between(float left, float right, const Workspace& workspace) {
  const std::optional<vec2>& visible = workspace.timeline.visible;
  return {left, right, visible ? *visible : whole_view(workspace.scene(), right - left)};
}

void pan(Workspace& workspace, const TimeAxis& axis, float pixels) {
  if (pixels != 0) show(workspace, axis, axis.frames - pixels / axis.per_frame());
}

void zoom(Workspace& workspace, const TimeAxis& axis, float about_x, float factor) {
  constexpr float fewest_frames = 8;
  const float pivot = axis.frame_at(about_x);
  factor = std::max(factor, fewest_frames / (axis.frames.y - axis.frames.x));
  show(workspace, axis, pivot + (axis.frames - pivot) * factor);
}

bool snaps_to_beats(const Workspace& workspace) {
  return workspace.timeline.shows_beats &&
         workspace.timeline.snaps_to_beats != ImGui::GetIO().KeyCtrl;
}

int nearest_beat(const Scene& scene, double frame) {
  return static_cast<int>(std::lround(scene.music.snapped(frame / scene.fps()) * scene.fps()));
}

int label_step(const TimeAxis& axis) {
  for (int decade = 1; decade < max_frames; decade *= 10) {
    for (const int step : {decade, 2 * decade, 5 * decade}) {
      if (static_cast<float>(step) * axis.per_frame() > em(3.5f)) return step;
    }
  }
  return max_frames;
}

void draw_grid(const Workspace& workspace, const TimeAxis& axis, float top, float bottom) {
  if (!workspace.timeline.shows_beats) {
    const int step = label_step(axis);
    for (int frame = std::max(static_cast<int>(axis.frames.x) / step * step, 0);
         axis.x_of(frame) < axis.right; frame += step) {
      draw_line(axis.x_of(frame), top, bottom, colour::faded(colour::text, 0.08f));
    }
    return;
  }
  const Music& music = workspace.scene().music;
  const double fps = workspace.scene().fps();
  const int per_bar = beats_per_bar * music.divisions;
  const double line_gap = 60 / music.bpm / music.divisions * fps * axis.per_frame();
  int step = 1;
  for (const int coarser : {music.divisions, per_bar, 4 * per_bar, 64 * per_bar, 1024 * per_bar}) {
    if (line_gap * step < em(0.4f)) step = coarser;
  }
  const auto first = static_cast<int>(music.beat_at(axis.frames.x / fps) * music.divisions / step);
  for (int line = first * step;; line += step) {
    const float x = axis.x_of(music.time_of(static_cast<double>(line) / music.divisions) * fps);
    if (x > axis.right) break;
    const float strength =
        line % per_bar == 0 ? 0.55f : (line % music.divisions == 0 ? 0.27f : 0.1f);
    draw_line(x, top, bottom, colour::faded(colour::beat, strength));
  }
}

}  // namespace elbowroom::ui
