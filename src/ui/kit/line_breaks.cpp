#include "ui/kit/line_breaks.hpp"

#include <algorithm>
#include <ranges>

#include <imgui_internal.h>

namespace elbowroom::ui {
namespace {

float line_step() { return std::round(em(1.18f)); }

bool may_break_between(char32_t before, char32_t after) {
  constexpr std::u32string_view openers = U"（「『(";
  constexpr std::u32string_view closers = U"，。、；：！？）」』…,.;:!?)";
  constexpr char32_t first_east_asian = 0x2e80;
  if (after == ' ') return false;
  if (before == ' ') return true;
  return (before >= first_east_asian || after >= first_east_asian) && !openers.contains(before) &&
         !closers.contains(after);
}

/// In bytes. It ends before a new line, and has at least one letter otherwise.
size_t length_of_line(std::string_view text, float width) {
  ImFontBaked& font = *ImGui::GetFontBaked();
  const float scale = ImGui::GetFontSize() / font.Size;
  size_t last_break = 0;
  char32_t before = '(';
  size_t at = 0;
  while (at < text.size() && text[at] != '\n') {
    unsigned letter = 0;
    const int size = ImTextCharFromUtf8(&letter, text.data() + at, text.data() + text.size());
    if (may_break_between(before, letter)) last_break = at;
    width -= font.GetCharAdvance(static_cast<ImWchar>(letter)) * scale;
    if (width < 0 && letter != ' ' && at > 0) return last_break > 0 ? last_break : at;
    before = letter;
    at += size;
  }
  return at;
}

}  // namespace

std::string with_line_breaks(std::string_view text, float width) {
  std::string lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, length_of_line(text, width));
    text.remove_prefix(line.size());
    lines += line.substr(0, line.find_last_not_of(' ') + 1);
    if (!text.empty()) lines += '\n';
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

vec2 size_of_lines(const std::string& lines) {
  const auto breaks = static_cast<float>(std::ranges::count(lines, '\n'));
  return {ImGui::CalcTextSize(lines.c_str()).x, em() + breaks * line_step()};
}

void draw_lines(vec2 corner, std::string_view lines, ImU32 colour) {
  for (const auto line : std::views::split(lines, '\n')) {
    ImGui::GetWindowDrawList()->AddText(im(corner), ImGui::GetColorU32(colour), line.data(),
                                        line.data() + line.size());
    corner.y += line_step();
  }
}

}  // namespace elbowroom::ui
