#include "document/pose_commands.hpp"
#include "document/settings_commands.hpp"
#include "ui/kit/line_breaks.hpp"
#include "ui/kit/probe.hpp"
#include "ui/viewport/viewport.hpp"

namespace elbowroom::ui {
namespace {

/// A child window over the picture, which keeps clicks on its buttons from reaching the view.
void begin_bar(const char* name, vec2 corner) {
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::BeginChild(name, {0, 0}, ImGuiChildFlags_AutoResizeX | ImGuiChildFlags_AutoResizeY);
}

}  // namespace

void Viewport::draw_toolbar() {
  Preferences& preferences = workspace_.preferences;
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em(0.25f));
  begin_bar("switches", corner_ + em(0.8f));
  const bool collides = workspace_.scene().wants_collision();
  const bool is_fixed = workspace_.scene().active_fix() != nullptr;
  const bool is_humanoid = workspace_.is_humanoid();
  ImGui::BeginDisabled(is_fixed || !is_humanoid);
  if (toggle_button("Collide", collides && !is_fixed,
                    is_fixed ? "While the fix layer is on, it takes the place of live collision."
                             : "Keep the arms out of the body's capsules. (C)")) {
    workspace_.execute(switch_collision(!collides));
  }
  ImGui::EndDisabled();
  // In a narrow window, the last are left to the menus.
  const auto flip_button = [&](const char* label, bool& value, const Words& tip) {
    if (ImGui::GetItemRectMax().x + size_of(label).x + em(2) > corner_.x + size_.x) return;
    ImGui::SameLine();
    if (toggle_button(label, value, tip)) value = !value;
  };
  flip_button("Capsules", preferences.show_capsules, "Draw the collision capsules. (W)");
  flip_button("Skeleton", preferences.show_skeleton, "Draw the bones and the joints' handles. (B)");
  if (is_humanoid)
    flip_button("Ghost", preferences.show_ghost,
                "Draw the arms as they were before the fix or collision. (O)");
  flip_button("Onion", preferences.show_onion_skins,
              "While paused, draw the key before in orange and the next in green. (Shift+O)");
  if (is_humanoid)
    flip_button("Trails", preferences.show_trails, "Draw the paths of the hands. (Shift+T)");
  flip_button("Snap 15°", snaps_,
              "Turn the rings in steps of 15°. Holding Ctrl does the opposite.");
  ImGui::EndChild();

  const float width = em(3.4f);
  const float views_x = corner_.x + size_.x - 4 * (width + em(0.25f)) - em(0.55f);
  if (views_x > ImGui::GetItemRectMax().x + em()) {
    begin_bar("views", {views_x, corner_.y + em(0.8f)});
    const auto view_button = [&](const char* label, const Words& tip, ViewDirection direction) {
      Camera there = camera();
      there.look_from(direction);
      if (toggle_button(label, there == camera(), tip, width)) {
        look_from(there == camera() ? ViewDirection::ThreeQuarter : direction);
      }
      ImGui::SameLine();
    };
    view_button("Front", "Look from the front. (1)", ViewDirection::Front);
    view_button("Side", "Look from the side. (3)", ViewDirection::Side);
    view_button("Top", "Look from above. (7)", ViewDirection::Top);
    if (button("Fit", "Fit the whole character into the view. (F)", width)) frame_character();
    ImGui::EndChild();
  }
  ImGui::PopStyleVar();
}

void Viewport::draw_unkeyed_banner() {
  const std::vector<int> frames = workspace_.scene().active_keys().unkeyed_frames();
  if (frames.empty() || workspace_.posing.editing()) return;
  const int now = workspace_.frame();
  const int frame = std::ranges::min(frames, {}, [now](int any) { return std::abs(any - now); });
  const bool is_here = frame == now && !workspace_.playhead.playing();
  const std::string message = is_here ? tr("Not keyed yet.") : tr("No key on frame {}.", frame);
  probe_text("unkeyed", message);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::faded(colour::sunken, 0.9f));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6f), em(0.3f)});
  const float width = size_of(message).x + em(11.2f);
  ImGui::SetCursorScreenPos(
      im(corner_ + vec2(std::max(size_.x - width - em(0.8f), 0.0f), em(2.9f))));
  ImGui::BeginChild("unkeyed", {width, em(2.1f)}, ImGuiChildFlags_AlwaysUseWindowPadding,
                    ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleVar();
  ImGui::AlignTextToFramePadding();
  text(message, colour::warning);
  tooltip("It shows on that one frame, in exports too, until you key it or discard it.");
  ImGui::SameLine();
  if (primary_button("Key it", "Key the whole body on that frame. (I, on that frame)", em(4.5f))) {
    workspace_.key_whole_body(frame);
  }
  ImGui::SameLine();
  if (button("Discard", "Go back to the pose that the keys give. (Alt+U, on that frame)",
             em(4.5f))) {
    workspace_.execute(discard_unkeyed(frame));
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

void Viewport::draw_hint() {
  const Scene& scene = workspace_.scene();
  const bool is_demo = scene.actor->file.empty() && scene.active_clip &&
                       scene.clips[*scene.active_clip].take->file.empty();
  if (!is_demo || workspace_.selection.joint || scene.layers().keys.has_keys()) return;
  const char* hint =
      "As it came, the routine sinks the hands into the belly.\n\nPress Fix, below, to mend "
      "the whole clip, or C for live collision.";
  if (scene.active_fix()) {
    hint = "The whole clip is fixed, to the skin.\n\nPress O to see the original as a ghost.";
  } else if (scene.settings.collision.enabled) {
    hint =
        "This routine was made for a slim dancer. Live collision is keeping the hands out of the "
        "belly."
        "\n\nPress C to see it without.";
  }
  ImGui::GetWindowDrawList()->AddText(
      im(corner_ + vec2(em(0.9f), em(3.4f))), colour::text,
      with_line_breaks(tr(hint), std::min(em(13), size_.x / 3)).c_str());
}

}  // namespace elbowroom::ui
