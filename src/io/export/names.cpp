#include "io/export/names.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <format>

#include "base/text.hpp"

namespace elbowroom::exporting {
namespace {

/// The length of the UTF-8 character that `text` starts with, or 0 if it is not one.
size_t character_length(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length == 0) return 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  uint32_t code = lead & (0xffU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (std::countl_one(static_cast<uint8_t>(byte)) != 1) return 0;
    code = code << 6U | (static_cast<uint8_t>(byte) & 0x3fU);
  }
  constexpr std::array<uint32_t, 3> lowest_code{0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= lowest_code[length - 2] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

}  // namespace

std::string as_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    if (const size_t length = character_length(text); length > 0) {
      valid += text.substr(0, length);
      text.remove_prefix(length);
    } else {
      const unsigned code = static_cast<uint8_t>(text.front());
      valid += static_cast<char>(0xc0U | code >> 6U);
      valid += static_cast<char>(0x80U | (code & 0x3fU));
      text.remove_prefix(1);
    }
  }
  return valid;
}

std::string UniqueNames::take(std::string_view stem, std::string_view extension) {
  std::string name = std::format("{}{}", stem, extension);
  for (int copy = 2; !taken_.insert(lowered(name)).second; ++copy) {
    name = std::format("{}_{}{}", stem, copy, extension);
  }
  return name;
}

void UniqueNames::reserve(std::string_view name) { taken_.insert(lowered(name)); }

}  // namespace elbowroom::exporting
