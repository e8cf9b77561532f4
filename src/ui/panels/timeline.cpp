#include "ui/kit/probe.hpp"
#include "ui/panels/panels.hpp"

namespace elbowroom::ui {
namespace {

float ruler_height() { return em(2.4f); }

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

void draw_ruler(Workspace& workspace) {
  const Scene& scene = workspace.scene();
  const int last = scene.frame_count() - 1;
  ImGui::InvisibleButton("ruler", {std::max(share_of_row(1), em(4)), ruler_height()});
  probe_item("Ruler");
  tooltip("Drag to scrub.");
  const vec2 min = from_im(ImGui::GetItemRectMin());
  const vec2 max = from_im(ImGui::GetItemRectMax());
  const float left = min.x + em(0.6f);
  const float per_frame = (max.x - em(0.6f) - left) / static_cast<float>(std::max(last, 1));
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    workspace.playhead.go_to(scene, static_cast<int>(std::lround((mouse().x - left) / per_frame)));
  }

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(im(min), im(max), colour::sunken, em(0.3f));
  for (int frame = 0; frame <= last; frame += label_step(per_frame)) {
    const float x = std::round(left + static_cast<float>(frame) * per_frame);
    draw.AddLine({x, min.y}, {x, max.y}, colour::raised);
    if (x + em(2.5f) > max.x) continue;
    draw_fitted({x + em(0.3f), min.y + em(0.15f)}, max.x - x, std::to_string(frame), colour::dim);
  }
  const float x = left + static_cast<float>(workspace.playhead.time_s() * scene.fps()) * per_frame;
  draw.AddLine({x, min.y}, {x, max.y}, colour::accent_bright, em(0.13f));
  draw.AddTriangleFilled({x - em(0.4f), min.y}, {x + em(0.45f), min.y}, {x, min.y + em(0.5f)},
                         colour::accent_bright);
}

}  // namespace

float timeline_height() {
  return ImGui::GetFrameHeightWithSpacing() + ruler_height() +
         2 * ImGui::GetStyle().WindowPadding.y;
}

void draw_timeline(Workspace& workspace) {
  ImGui::BeginDisabled(workspace.scene().frame_count() == 1);
  draw_transport(workspace);
  draw_ruler(workspace);
  ImGui::EndDisabled();
}

}  // namespace elbowroom::ui
