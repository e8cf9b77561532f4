#include "document/pose_commands.hpp"
#include "ui/kit/probe.hpp"
#include "ui/panels/panels.hpp"

namespace elbowroom::ui {
namespace {

void draw_drive(Workspace& workspace, std::string_view name, Channel target,
                std::span<const Option> options) {
  ImGui::AlignTextToFramePadding();
  text(tr(name));
  ImGui::SameLine(em(5));
  ImGui::PushID(static_cast<int>(target));
  const auto drive = static_cast<int>(workspace.drive_of(target));
  const std::optional<int> chosen = choose(options, drive);
  ImGui::PopID();
  probe_text("drive " + name_of(target), options[drive].label);
  if (!chosen) return;

  workspace.execute(set_drive(target, static_cast<Drive>(*chosen), workspace.stop_to_edit()));
}

}  // namespace

void draw_ik_section(Workspace& workspace) {
  static constexpr auto limb_drives = std::to_array<Option>({
      {"FK", "Keys hold the joints' angles, so the hand or foot swings in arcs."},
      {"IK",
       "Keys hold a target and a pole that go along with the body, so the hand or foot goes in "
       "straight lines. (J)"},
      {"Pinned", "The hand or foot stays where it is while the body moves. (Shift+J)"},
  });
  static constexpr auto head_drives = std::to_array<Option>({
      {"Free", "The neck and head have their own angles."},
      {"Look at", "The head follows a target, which you can drag and key. (J)"},
  });
  heading("IK");
  const std::optional<Joint> joint = workspace.selection.joint;
  const bool is_head = joint.transform(part_of) == BodyPart::Head;
  const std::optional<Limb> selected = joint.and_then(limb_of);
  for (const Limb limb : all_limbs) {
    if (!is_head && selected.value_or(limb) == limb)
      draw_drive(workspace, name_of(limb), channel_of(limb), limb_drives);
  }
  if (is_head || !joint) draw_drive(workspace, "Head", Channel::LookAt, head_drives);
}

}  // namespace elbowroom::ui
