#include "ui/timeline/key_drag.hpp"

#include <algorithm>
#include <charconv>

#include "ui/kit/dragging.hpp"

namespace elbowroom::ui {

KeyDrag::KeyDrag(Workspace& workspace, const TimeAxis& axis, Kind kind, std::optional<int> held)
    : axis_(axis),
      kind_(kind),
      held_(held.has_value()),
      start_(workspace.scene().layers().keys),
      start_length_(workspace.scene().own_frames),
      selection_(workspace.chosen_keys),
      keys_(chosen_keys(start_, selection_)),
      extent_(extent_of(keys_).value_or(FrameRange())),
      pivot_(workspace.frame()),
      lead_(held.value_or(extent_.first)),
      start_x_(held ? ImGui::GetIO().MouseClickedPos[0].x : mouse().x) {
  if (kind == Kind::Scale && extent_.last - pivot_ >= pivot_ - extent_.first) lead_ = extent_.last;
  led_to_ = lead_;
  workspace.playhead.pause(workspace.scene());
  workspace.document.begin_gesture();
}

void KeyDrag::take_typing() {
  constexpr size_t longest = 6;
  for (const ImWchar letter : ImGui::GetIO().InputQueueCharacters) {
    const bool fits =
        (letter >= '0' && letter <= '9') || letter == '.' || (letter == '-' && typed_.empty());
    if (fits && typed_.size() < longest) typed_ += static_cast<char>(letter);
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Backspace) && !typed_.empty()) typed_.pop_back();
}

std::string KeyDrag::follow_mouse(Workspace& workspace) {
  const float exact = static_cast<float>(lead_) + (mouse().x - start_x_) / axis_.per_frame();
  int to = snaps_to_beats(workspace) && mouse().x != start_x_
               ? nearest_beat(workspace.scene(), exact)
               : static_cast<int>(std::lround(exact));
  const bool scales = kind_ == Kind::Scale;
  if (!typed_.empty()) {
    double number = scales ? 1 : 0;
    std::from_chars(typed_.data(), typed_.data() + typed_.size(), number);
    const double wanted = scales ? pivot_ + (lead_ - pivot_) * number : lead_ + number;
    to = static_cast<int>(std::lround(std::clamp<double>(wanted, -max_frames, max_frames)));
  }
  if (!scales) to = std::max(to, lead_ - extent_.first);
  const double factor = lead_ == pivot_ ? 1 : static_cast<double>(to - pivot_) / (lead_ - pivot_);
  if (std::exchange(led_to_, to) != to) {
    const KeyBundle moved = retimed(keys_, [&](int frame) {
      return scales ? pivot_ + static_cast<int>(std::lround((frame - pivot_) * factor))
                    : frame + to - lead_;
    });
    constexpr std::array labels{"Move keys", "Duplicate keys", "Scale keys"};
    const Command replace =
        replace_keys(tr(labels[static_cast<size_t>(kind_)]), start_,
                     kind_ == Kind::Duplicate ? KeySelection() : selection_, moved);
    workspace.execute({replace.label, [&](Scene& scene) {
                         scene.own_frames = start_length_;
                         replace.apply(scene);
                       }});
    workspace.chosen_keys = selection_of(moved);
  }
  return scales ? tr("× {:.2f} about frame {}", factor, pivot_)
                : tr("{:+} to frame {}", to - lead_, to);
}

bool KeyDrag::update(Workspace& workspace) {
  if (!workspace.document.in_gesture()) return false;
  take_typing();
  if (ImGui::IsMousePosValid())
    draw_callout(mouse() + vec2(em(0.9f), em(-1.9f)), follow_mouse(workspace));
  if (drag_is_cancelled()) {
    workspace.document.cancel_gesture();
    workspace.chosen_keys = selection_;
  } else if (drag_is_done(held_)) {
    workspace.document.end_gesture();
  }
  return workspace.document.in_gesture();
}

}  // namespace elbowroom::ui
