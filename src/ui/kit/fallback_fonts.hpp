#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace elbowroom::ui {

/// One of the system's fonts, for letters that the built-in one lacks.
struct FallbackFont {
  std::string bytes;
  float line_height_em = 1;
};

/// Where this system and this user keep fonts.
std::vector<std::filesystem::path> font_folders();

/// Looks there for well-known fonts, and reads only those that add a script.
std::vector<FallbackFont> find_fallback_fonts(std::span<const std::filesystem::path> folders);

}  // namespace elbowroom::ui
