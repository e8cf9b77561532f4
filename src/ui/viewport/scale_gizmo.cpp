#include "ui/viewport/scale_gizmo.hpp"

#include "ui/kit/dragging.hpp"
#include "ui/kit/probe.hpp"

namespace elbowroom::ui {
namespace {

vec2 gizmo_centre(const Workspace& workspace, const Projection& projection) {
  return projection.to_pixel(gizmo_frame(workspace)->position).value_or(vec2(-1e4f));
}

/// Inside the rings. None where the axis is seen end on.
std::optional<vec2> square_of(const Workspace& workspace, const Projection& projection, int axis) {
  const Rigid frame = *gizmo_frame(workspace);
  const float reach = em(3) * projection.metres_per_pixel(frame.position);
  const std::optional<vec2> pixel = projection.to_pixel(frame.to_model(mat3(1)[axis] * reach));
  return pixel && distance(*pixel, gizmo_centre(workspace, projection)) > em() ? pixel
                                                                               : std::nullopt;
}

}  // namespace

void ScaleGizmo::start_free(Workspace& workspace, const Projection& projection) {
  if (!drag_ && ImGui::IsMousePosValid()) begin(workspace, projection, std::nullopt);
}

void ScaleGizmo::begin(Workspace& workspace, const Projection& projection,
                       std::optional<int> axis) {
  auto manipulation = manipulate(workspace, "Scale {}");
  const vec2 centre = gizmo_centre(workspace, projection);
  drag_ = {std::move(manipulation), axis, axis.has_value(), centre,
           std::max(distance(mouse(), centre), 1.0f)};
}

bool ScaleGizmo::update(Workspace& workspace, const Projection& projection, bool hovering) {
  if (!workspace.document.in_gesture()) drag_.reset();
  if (!drag_) {
    hovered_.reset();
    for (int axis = 0; axis < 3 && hovering && !workspace.selection.props.empty(); ++axis) {
      const std::optional<vec2> square = square_of(workspace, projection, axis);
      if (square && distance(*square, mouse()) < em(0.6f)) hovered_ = axis;
    }
    if (hovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
      begin(workspace, projection, hovered_);
    return hovered_.has_value();
  }
  if (const std::optional<int> axis = pressed_axis())
    drag_->axis = axis == drag_->axis ? std::nullopt : axis;
  if (ImGui::IsMousePosValid()) {
    float factor = std::max(distance(mouse(), drag_->centre), 1.0f) / drag_->start_reach;
    if (ImGui::GetIO().KeyCtrl) factor = std::max(std::round(factor * 10), 1.0f) / 10;
    vec3 factors(drag_->axis ? 1 : factor);
    if (drag_->axis) factors[*drag_->axis] = factor;
    if (std::exchange(drag_->factors, factors) != factors) drag_->manipulation->stretch(factors);
    draw_callout(mouse() + em(1.2f), std::format("× {:.2f}", factor));
  }
  drag_->manipulation->follow_keys(drag_->held);
  return true;
}

void ScaleGizmo::draw(const Workspace& workspace, const Projection& projection) const {
  if (workspace.selection.props.empty()) return;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<vec2> square = square_of(workspace, projection, axis);
    if (!square || (drag_ && drag_->axis.value_or(axis) != axis)) continue;
    const float half = em(hovered_ == axis ? 0.42f : 0.3f);
    draw.AddLine(im(gizmo_centre(workspace, projection)), im(*square),
                 colour::faded(colour::axes[axis], 0.7f), em(0.1f));
    draw.AddRectFilled(im(*square - half - em(0.07f)), im(*square + half + em(0.07f)),
                       IM_COL32(0, 0, 0, 90));
    draw.AddRectFilled(im(*square - half), im(*square + half), colour::axes[axis]);
    if (is_probed()) probe_point(std::format("square {}", axis), *square);
  }
}

}  // namespace elbowroom::ui
