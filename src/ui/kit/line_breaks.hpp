#pragma once

#include <string>
#include <string_view>

#include "ui/kit/theme.hpp"

namespace elbowroom::ui {

/// `text` with a new line wherever it would pass `width` in the current font. ImGui's own wrapping
/// takes a Chinese sentence for one word.
std::string with_line_breaks(std::string_view text, float width);

/// Lines get more room than ImGui gives them, since Chinese letters fill all of that.
vec2 size_of_lines(const std::string& lines);
void draw_lines(vec2 corner, std::string_view lines, ImU32 colour);

}  // namespace elbowroom::ui
