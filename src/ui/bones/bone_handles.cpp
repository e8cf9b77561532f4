#include "ui/bones/bone_handles.hpp"

#include "ui/kit/probe.hpp"

namespace elbowroom::ui {
namespace {

std::vector<std::pair<int, vec2>> bones_shown(const Workspace& workspace,
                                              const Projection& projection) {
  const Actor& actor = *workspace.scene().actor;
  const bool lists_all = workspace.preferences.show_skeleton || actor.character.meshes.empty();
  std::vector<std::pair<int, vec2>> shown;
  for (int bone = 0; bone < count_of(actor.bone_channels); ++bone) {
    if (!(lists_all && workspace.body().owners[bone]) && workspace.selection.bone != bone) continue;
    if (const auto pixel = projection.to_pixel(workspace.posing.shown().model[bone].position()))
      shown.emplace_back(bone, *pixel);
  }
  return shown;
}

}  // namespace

std::optional<int> bone_at(const Workspace& workspace, const Projection& projection, vec2 pixel) {
  std::optional<int> nearest;
  float reach = em(0.6f);
  for (const auto& [bone, at] : bones_shown(workspace, projection)) {
    if (distance(at, pixel) > reach) continue;
    reach = distance(at, pixel);
    nearest = bone;
  }
  return nearest;
}

void draw_bone_handles(const Workspace& workspace, const Projection& projection,
                       std::optional<int> hovered) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (const auto& [bone, at] : bones_shown(workspace, projection)) {
    const bool is_selected = workspace.selection.bone == bone;
    const float radius = em(is_selected || hovered == bone ? 0.35f : 0.26f);
    draw.AddCircleFilled(im(at), radius + em(0.09f), colour::faded(colour::sunken, 0.7f));
    draw.AddCircleFilled(
        im(at), radius,
        is_selected ? colour::selected : colour::faded(colour::text, hovered == bone ? 1 : 0.75f));
    if (hovered == bone) draw_callout(at + vec2(em(0.9f), em(-1.5f)), workspace.bone_name(bone));
    if (is_probed()) probe_point("handle " + workspace.bone_name(bone), at);
  }
}

}  // namespace elbowroom::ui
