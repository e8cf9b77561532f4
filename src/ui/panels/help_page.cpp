#include "ui/panels/panels.hpp"

namespace elbowroom::ui {
namespace {

constexpr auto mouse_help = std::to_array<std::pair<const char*, const char*>>({
    {"Select", "Click"},
    {"Select more", "Shift+click"},
    {"Lasso", "Alt+drag, or Ctrl+right drag"},
    {"Move a joint by IK", "Drag its dot"},
    {"Orbit", "Drag, or middle drag"},
    {"Pan", "Right drag, or Shift+drag"},
    {"Zoom", "Scroll, or Ctrl+drag"},
    {"Pan on a trackpad", "Shift+scroll"},
    {"Snap to 15° or 1 cm", "Hold Ctrl"},
    {"Drag finely", "Hold Shift"},
    {"Keep a drag to an axis", "X, Y or Z"},
    {"Choose keys", "Click, or drag a box"},

    {"Set the range", "Shift+drag the ruler"},
    {"Zoom the timeline", "Scroll"},
    {"Pan the timeline", "Right drag"},
    {"Cancel a drag", "Esc, or right click"},
});

void draw_row(const Words& what, const Words& how) {
  const vec2 corner = from_im(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x - em();
  const float how_width = size_of(how).x;
  draw_fitted(corner, width - how_width - em(0.5f), what, colour::dim);
  draw_fitted(corner + vec2(width - how_width, 0), width, how, colour::text);
  ImGui::Dummy({width, em()});
}

}  // namespace

void draw_help_page(bool& open, const std::vector<Menu>& menus) {
  constexpr int columns = 3;
  if (!begin_dialog("Keys and mouse", open, {68, 42})) return;
  int rows = count_of(mouse_help);
  for (const Menu& menu : menus) {
    for (const Action& action : menu.actions) rows += action.keys.empty() ? 0 : 1;
  }
  ImGui::BeginChild("page", {0, -ImGui::GetFrameHeightWithSpacing()});
  if (ImGui::BeginTable("columns", columns)) {
    ImGui::TableNextColumn();
    heading("Mouse");
    for (const auto& [what, how] : mouse_help) draw_row(what, how);
    int drawn = count_of(mouse_help);
    for (const Menu& menu : menus) {
      if (drawn * columns / rows > ImGui::TableGetColumnIndex()) ImGui::TableNextColumn();
      heading(menu.title);
      for (const Action& action : menu.actions) {
        if (action.keys.empty()) continue;
        draw_row(action.label, shortcut_text(action.keys.front()));
        tooltip(action.tip);
        ++drawn;
      }
    }
    ImGui::EndTable();
  }
  ImGui::EndChild();
  if (button("Close", "Close this page. (Esc)", em(6.5f))) open = false;
  ImGui::SameLine(0, em());
  text("A shortcut that is listed twice acts on keys while the mouse is over the timeline.",
       colour::dim);
  end_dialog(open);
}

}  // namespace elbowroom::ui
