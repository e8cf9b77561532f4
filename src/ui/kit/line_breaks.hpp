#pragma once

#include <string>
#include <string_view>

namespace elbowroom::ui {

/// `text` with a new line wherever it would pass `width` in the current font. ImGui's own wrapping
/// takes a Chinese sentence for one word.
std::string with_line_breaks(std::string_view text, float width);

}  // namespace elbowroom::ui
