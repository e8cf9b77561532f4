#include "ui/viewport/joint_handles.hpp"

#include "ui/kit/probe.hpp"

namespace elbowroom::ui {
namespace {

float radius_of(Joint joint) { return em(is_finger(joint) ? 0.17f : 0.26f); }

/// None if it isn't shown. Fingers' handles come only when the view is near enough to tell them
/// apart.
std::optional<vec2> handle_position(const Workspace& workspace, const Projection& projection,
                                    Joint joint) {
  const Humanoid& body = workspace.body();
  if (!body.has(joint) || is_tip(joint)) return std::nullopt;
  const vec3 position = body.position(workspace.posing.shown().model, joint);
  const float finger_gap = 0.02f * body.scale / projection.metres_per_pixel(position);
  const bool listed =
      workspace.preferences.show_skeleton || workspace.scene().character().meshes.empty();
  const bool shown = listed && (!is_finger(joint) || finger_gap > em(0.8f));
  return shown || workspace.selection.joint == joint ? projection.to_pixel(position) : std::nullopt;
}

}  // namespace

std::optional<Joint> handle_at(const Workspace& workspace, const Projection& projection,
                               vec2 pixel) {
  std::optional<Joint> nearest;
  float reach = em(0.6f);
  for (const Joint joint : all_joints) {
    const std::optional<vec2> position = handle_position(workspace, projection, joint);
    if (!position || distance(*position, pixel) >= reach) continue;
    reach = distance(*position, pixel);
    nearest = joint;
  }
  return nearest;
}

void draw_handles(const Workspace& workspace, const Projection& projection,
                  std::optional<Joint> hovered) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (const Joint joint : all_joints) {
    const std::optional<vec2> position = handle_position(workspace, projection, joint);
    if (!position) continue;
    const bool selected = workspace.selection.joint == joint;
    ImU32 ink = colour::faded(colour::text, hovered == joint ? 1 : 0.75f);
    if (workspace.posing.out_of_range(joint)) ink = colour::warning;
    const float radius = radius_of(joint) * (selected || hovered == joint ? 1.35f : 1);
    draw.AddCircleFilled(im(*position), radius + em(0.09f), colour::faded(colour::sunken, 0.7f));
    draw.AddCircleFilled(im(*position), radius, selected ? colour::selected : ink);
    if (hovered == joint) {
      const vec2 corner = *position + vec2(em(0.9f), em(-1.5f));
      const vec2 size = from_im(ImGui::CalcTextSize(name_of(joint).c_str()));
      draw.AddRectFilled(im(corner - em(0.25f)), im(corner + size + em(0.25f)),
                         colour::faded(colour::sunken, 0.85f), em(0.25f));
      draw.AddText(im(corner), colour::text, name_of(joint).c_str());
    }
    if (is_probed()) probe_point("handle " + name_of(joint), *position);
  }
}

}  // namespace elbowroom::ui
