#include "ui/viewport/navigation.hpp"

#include "ui/kit/theme.hpp"

namespace elbowroom::ui {

void drag_camera(Camera& camera, float view_height, float subject_size) {
  const ImGuiIO& io = ImGui::GetIO();
  const vec2 moved = from_im(io.MouseDelta) / view_height;
  if (moved == vec2(0)) return;
  if (io.KeyShift || ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
    camera.pan(moved);
  } else if (io.KeyCtrl) {
    camera.zoom(std::exp(3 * moved.y), subject_size);
  } else {
    camera.orbit(moved * 260.0f);
  }
}

void scroll_camera(Camera& camera, float subject_size) {
  const ImGuiIO& io = ImGui::GetIO();
  const vec2 scrolled(io.MouseWheelH, io.MouseWheel);
  if (scrolled == vec2(0)) return;
  if (io.KeyShift) {
    camera.pan(scrolled * 0.04f);
  } else if (std::abs(scrolled.x) > std::abs(scrolled.y)) {
    camera.orbit({scrolled.x * 6, 0});
  } else {
    camera.zoom(std::exp(-0.12f * scrolled.y), subject_size);
  }
}

}  // namespace elbowroom::ui
