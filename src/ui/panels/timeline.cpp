#include "base/text.hpp"
#include "solve/skin/describe.hpp"
#include "ui/fixing.hpp"
#include "ui/kit/probe.hpp"
#include "ui/panels/panels.hpp"

namespace elbowroom::ui {
namespace {

float ruler_height() { return em(3.2f); }

void draw_transport(Workspace& workspace) {
  const Scene& scene = workspace.scene();
  Playhead& playhead = workspace.playhead;
  const int frame = playhead.frame(scene);
  const int last = scene.frame_count() - 1;
  const auto jump = [&](const char* name, Icon icon, std::string_view tip, int target) {
    if (icon_button(name, icon, tip)) playhead.go_to(scene, target);
    ImGui::SameLine(0, em(0.15f));
  };
  jump("To start", Icon::ToStart, "Go to the first frame. (Shift+Left)", 0);
  jump("Step back", Icon::StepBack, "Go one frame back. (Left)", frame - 1);
  if (icon_button("Play", playhead.playing() ? Icon::Pause : Icon::Play,
                  "Play or pause. (Space)")) {
    playhead.toggle(scene);
  }
  ImGui::SameLine(0, em(0.15f));
  jump("Step on", Icon::StepOn, "Go one frame on. (Right)", frame + 1);
  jump("To end", Icon::ToEnd, "Go to the last frame. (Shift+Right)", last);
  ImGui::SameLine();
  bool& loop = workspace.preferences.loop;
  if (toggle_button("Loop", loop, "Start again at the end. (Shift+L)")) loop = !loop;
  ImGui::SameLine(0, em());
  if (auto typed = static_cast<float>(frame);
      number_field("Frame", typed, "%.0f", em(3.6f), "The frame shown.")) {
    playhead.go_to(scene, static_cast<int>(typed));
  }
  ImGui::SameLine();
  text(std::format("of {}     {:.2f} s     {:g} fps", last, playhead.time_s(), scene.fps()),
       colour::dim);
}

/// The smallest round number of frames that leaves room for a label.
int label_step(float pixels_per_frame) {
  for (int decade = 1;; decade *= 10) {
    for (const int step : {decade, 2 * decade, 5 * decade}) {
      if (static_cast<float>(step) * pixels_per_frame > em(3.5f)) return step;
    }
  }
}

/// Where frames lie on the ruler.
struct Ruler {
  vec2 min;
  vec2 max;
  int last;

  [[nodiscard]] float per_frame() const {
    return (max.x - min.x - em(1.2f)) / static_cast<float>(std::max(last, 1));
  }
  [[nodiscard]] float x_of(double frame) const {
    return std::clamp(min.x + em(0.6f) + static_cast<float>(frame) * per_frame(), min.x, max.x);
  }
  [[nodiscard]] int frame_at(float x) const {
    return std::clamp(static_cast<int>(std::lround((x - x_of(0)) / per_frame())), 0, last);
  }
};

/// A bar for each frame that clips, taller and redder the deeper it is.
void draw_clipping_strip(const Workspace& workspace, const Ruler& ruler) {
  const ClipCheck* check = workspace.monitor.check();
  if (!check || count_of(check->frames) != ruler.last + 1) return;
  constexpr float deep_cm = 10;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const float opacity = workspace.monitor.is_current() ? 0.9f : 0.35f;
  draw.AddRectFilled({ruler.x_of(-0.5), ruler.max.y - em(0.15f)},
                     {ruler.x_of(ruler.last + 0.5), ruler.max.y},
                     colour::faded(colour::good, 0.7f * opacity));
  for (int frame = 0; frame <= ruler.last; ++frame) {
    if (!check->clips(frame)) continue;
    const float depth = std::min(check->frames[frame].depth_cm() / deep_cm, 1.0f);
    const float left = std::floor(ruler.x_of(frame - 0.5));
    draw.AddRectFilled({left, ruler.max.y - em(0.35f + 1.5f * depth)},
                       {std::max(std::floor(ruler.x_of(frame + 0.5)), left + 1), ruler.max.y},
                       colour::faded(depth > 0.3f ? colour::error : colour::warning, opacity));
  }
}

void use_ruler(Workspace& workspace, const Ruler& ruler) {
  if (!ImGui::IsMousePosValid()) return;
  const int frame = ruler.frame_at(mouse().x);
  if (ImGui::IsItemActive()) {
    workspace.playhead.go_to(workspace.scene(), frame);
    const int pressed = ruler.frame_at(ImGui::GetIO().MouseClickedPos[0].x);
    if (ImGui::GetIO().KeyShift && pressed != frame) {
      workspace.timeline.range = {std::min(pressed, frame), std::max(pressed, frame)};
      workspace.selection.tab = Tab::Fix;
    }
  }
  const ClipCheck* check = workspace.monitor.check();
  if (check && frame < count_of(check->frames) && check->clips(frame)) {
    const Penetration& found = check->frames[frame].deepest();
    tooltip(
        std::format("Frame {}: {}, {:.1f} cm deep.", frame, describe_parts(found), found.depth_cm));
  } else {
    tooltip("Drag to scrub. Shift+drag chooses a range to fix.");
  }
}

void draw_ruler(Workspace& workspace) {
  const Scene& scene = workspace.scene();
  ImGui::InvisibleButton("ruler", {std::max(share_of_row(1), em(4)), ruler_height()});
  probe_item("Ruler");
  const Ruler ruler{from_im(ImGui::GetItemRectMin()), from_im(ImGui::GetItemRectMax()),
                    scene.frame_count() - 1};
  use_ruler(workspace, ruler);

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const float top = ruler.min.y;
  draw.AddRectFilled(im(ruler.min), im(ruler.max), colour::sunken, em(0.3f));
  if (const auto range = workspace.range()) {
    draw.AddRectFilled({ruler.x_of(range->first - 0.5), top},
                       {ruler.x_of(range->last + 0.5), ruler.max.y},
                       colour::faded(colour::accent, 0.25f));
  }
  for (int frame = 0; frame <= ruler.last; frame += label_step(ruler.per_frame())) {
    const float x = std::round(ruler.x_of(frame));
    draw.AddLine({x, top}, {x, ruler.max.y}, colour::raised);
    if (x + em(2.5f) > ruler.max.x) continue;
    draw_fitted({x + em(0.3f), top + em(0.15f)}, em(4), std::to_string(frame), colour::dim);
  }
  draw_clipping_strip(workspace, ruler);
  const float x = ruler.x_of(workspace.playhead.time_s() * scene.fps());
  draw.AddLine({x, top}, {x, ruler.max.y}, colour::accent_bright, em(0.13f));
  draw.AddTriangleFilled({x - em(0.4f), top}, {x + em(0.45f), top}, {x, top + em(0.5f)},
                         colour::accent_bright);
}

/// At the right end of the transport's row, so that the fix is one click away from any tab.
void draw_verdict(Workspace& workspace) {
  const ClipCheck* check = workspace.monitor.check();
  const bool current = check && workspace.monitor.is_current();
  const int clipping = current ? check->clipping_frames() : 0;
  if (current) probe_numbers("clipping frames", {static_cast<float>(clipping)});
  std::string verdict = workspace.monitor.busy() ? "Checking…" : "";
  if (current) verdict = clipping == 0 ? "No clipping" : counted(clipping, "clipping frame");
  const float button_width = em(4.5f);
  ImGui::SameLine();
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - button_width;
  const float verdict_x = right - ImGui::CalcTextSize(verdict.c_str()).x - em(0.8f);
  if (verdict_x > ImGui::GetCursorPosX()) {
    ImGui::SetCursorPosX(verdict_x);
    text(verdict, current ? (clipping > 0 ? colour::warning : colour::good) : colour::dim);
  }
  ImGui::SameLine(right);
  ImGui::BeginDisabled(!obstacle_to_fixing(workspace).empty());
  if (toggle_button("Fix##timeline", clipping > 0, "Move the arms out of the skin. (Shift+F)",
                    button_width)) {
    start_fix(workspace);
  }
  ImGui::EndDisabled();
}

}  // namespace

float timeline_height() {
  return ImGui::GetFrameHeightWithSpacing() + ruler_height() +
         2 * ImGui::GetStyle().WindowPadding.y;
}

void draw_timeline(Workspace& workspace) {
  ImGui::BeginDisabled(workspace.scene().frame_count() == 1);
  draw_transport(workspace);
  ImGui::EndDisabled();
  draw_verdict(workspace);
  draw_ruler(workspace);
}

}  // namespace elbowroom::ui
