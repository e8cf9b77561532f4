#include "ui/viewport/rotation_gizmo.hpp"

#include "geometry/capsule.hpp"
#include "geometry/rotation.hpp"
#include "ui/kit/dragging.hpp"
#include "ui/kit/probe.hpp"

namespace elbowroom::ui {
namespace {

constexpr int view_ring = 3;
constexpr int ring_count = 4;
constexpr int ring_steps = 64;
constexpr float snap_deg = 15;

float ring_radius(int ring) { return em(ring == view_ring ? 5.6f : 4.6f); }

/// Where the gizmo is, in the model and on screen.
class Rings {
 public:
  Rings(const Workspace& workspace, const Projection& projection)
      : projection_(projection),
        centre_(gizmo_frame(workspace)->position),
        frame_(gizmo_frame(workspace)->rotation) {}

  [[nodiscard]] quat frame() const { return frame_; }
  [[nodiscard]] vec3 to_eye() const { return projection_.towards_eye(centre_); }
  [[nodiscard]] vec2 centre() const { return projection_.to_pixel(centre_).value_or(vec2(-1e4f)); }
  [[nodiscard]] vec3 axis(int ring) const {
    return ring == view_ring ? to_eye() : mat3_cast(frame_)[ring];
  }

  [[nodiscard]] vec2 pixel(int ring, vec3 direction) const {
    const float radius = ring_radius(ring) * projection_.metres_per_pixel(centre_);
    return projection_.to_pixel(centre_ + direction * radius).value_or(centre());
  }

  /// The ring, or its near half where the far half would only be clutter.
  [[nodiscard]] std::vector<ImVec2> outline(int ring) const {
    const vec3 normal = axis(ring);
    // Face on, what is left of the way to the eye is only rounding, and may point anywhere.
    const vec3 sideways = flattened(to_eye(), normal);
    const vec3 nearest = length(sideways) > 0.01f ? normalize(sideways) : perpendicular_to(normal);
    const float half_span = std::abs(dot(normal, to_eye())) > 0.85f ? pi : 0.55f * pi;
    std::vector<ImVec2> points;
    for (int step = 0; step <= ring_steps; ++step) {
      const float angle = half_span * (2 * ratio(step, ring_steps) - 1);
      points.push_back(im(pixel(ring, angleAxis(angle, normal) * nearest)));
    }
    return points;
  }

  [[nodiscard]] std::optional<int> ring_at(vec2 point) const {
    std::optional<int> nearest;
    float reach = em(0.5f);
    for (int ring = 0; ring < ring_count; ++ring) {
      const std::vector<ImVec2> points = outline(ring);
      for (size_t i = 1; i < points.size(); ++i) {
        const Capsule piece{vec3(from_im(points[i - 1]), 0), vec3(from_im(points[i]), 0)};
        if (const float gap = piece.signed_distance(vec3(point, 0)); gap < reach) {
          reach = gap;
          nearest = ring;
        }
      }
    }
    return nearest;
  }

 private:
  const Projection& projection_;
  vec3 centre_;
  quat frame_;
};

}  // namespace

void RotationGizmo::start_free(Workspace& workspace, const Projection& projection) {
  workspace.selection.grip = Grip::Joint;
  if (can_rotate(workspace) && !drag_) begin(workspace, projection, view_ring, true);
}

void RotationGizmo::begin(Workspace& workspace, const Projection& projection, int ring, bool free) {
  drag_ = {.manipulation = manipulate(workspace, "Rotate {}"),
           .free = free,
           .start_frame = Rings(workspace, projection).frame(),
           .last_mouse = mouse()};
  aim(workspace, projection, ring);
}

void RotationGizmo::aim(const Workspace& workspace, const Projection& projection, int ring) {
  const Rings rings(workspace, projection);
  drag_->ring = ring;
  drag_->axis = ring == view_ring ? rings.to_eye() : mat3_cast(drag_->start_frame)[ring];
  drag_->pull.reset();
  if (!drag_->free && std::abs(dot(drag_->axis, rings.to_eye())) < 0.4f) {
    const vec2 tangent =
        rings.pixel(ring, normalize(cross(drag_->axis, rings.to_eye()))) - rings.centre();
    drag_->pull = tangent / std::max(dot(tangent, tangent), 1.0f);
  }
}

void RotationGizmo::follow_mouse(Workspace& workspace, const Projection& projection, bool snaps) {
  if (!ImGui::IsMousePosValid()) return;
  const Rings rings(workspace, projection);
  const vec2 from = std::exchange(drag_->last_mouse, mouse()) - rings.centre();
  const vec2 to = mouse() - rings.centre();
  // Pixels run downwards, so anticlockwise on screen is about -Z here.
  const vec3 screen_axis = dot(drag_->axis, rings.to_eye()) >= 0 ? -z_axis : z_axis;
  const float turned = drag_->pull ? dot(to - from, *drag_->pull)
                                   : angle_about(screen_axis, vec3(from, 0), vec3(to, 0));
  if (from != to) drag_->angle_rad += turned * (ImGui::GetIO().KeyShift ? 0.15f : 1);

  const float step = glm::radians(snap_deg);
  const float angle = snaps != ImGui::GetIO().KeyCtrl ? std::round(drag_->angle_rad / step) * step
                                                      : drag_->angle_rad;
  if (std::exchange(drag_->applied_rad, angle) == angle && angle == 0) return;
  drag_->manipulation->turn(drag_->axis, angle);
}

bool RotationGizmo::update(Workspace& workspace, const Projection& projection, bool hovering,
                           bool snaps) {
  if (!workspace.document.in_gesture()) drag_.reset();
  if (!drag_) {
    const bool reachable = hovering && can_rotate(workspace);
    hovered_ = reachable ? Rings(workspace, projection).ring_at(mouse()) : std::nullopt;
    if (hovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      begin(workspace, projection, *hovered_, false);
    }
    return hovered_.has_value();
  }
  if (const std::optional<int> ring = pressed_axis(); ring && drag_->free) {
    aim(workspace, projection, ring == drag_->ring ? view_ring : *ring);
  }
  follow_mouse(workspace, projection, snaps);
  drag_->manipulation->follow_keys(!drag_->free);
  return true;
}

void RotationGizmo::draw(const Workspace& workspace, const Projection& projection) const {
  if (!can_rotate(workspace)) return;
  const Rings rings(workspace, projection);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (int ring = ring_count - 1; ring >= 0; --ring) {
    if (drag_ && drag_->ring != ring) continue;
    const std::vector<ImVec2> points = rings.outline(ring);
    const bool lit = drag_ || hovered_ == ring;
    const ImU32 ink =
        ring == view_ring ? colour::faded(colour::text, lit ? 1 : 0.5f) : colour::axes[ring];
    const float width = em(lit ? 0.28f : (ring == view_ring ? 0.1f : 0.17f));
    draw.AddPolyline(points.data(), count_of(points), IM_COL32(0, 0, 0, 70), width + em(0.14f));
    draw.AddPolyline(points.data(), count_of(points), ink, width);
    if (is_probed()) probe_point(std::format("ring {}", ring), from_im(points[ring_steps * 3 / 8]));
  }
  if (!drag_ || !ImGui::IsMousePosValid()) return;
  if (!drag_->pull)
    draw.AddLine(im(rings.centre()), im(mouse()), colour::faded(colour::text, 0.5f));
  draw_callout(mouse() + em(1.2f), std::format("{:.1f}°", glm::degrees(drag_->applied_rad)));
}

}  // namespace elbowroom::ui
