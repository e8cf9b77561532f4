#include "base/utf8.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace elbowroom {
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

/// U+EF80 to U+EFFF are EE BE 80 to EE BF BF.
bool starts_with_escape(std::string_view text) {
  return (text.starts_with("\xee\xbe") || text.starts_with("\xee\xbf")) &&
         character_length(text) == 3;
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

std::string with_stray_bytes_escaped(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    // Text that already holds such a character has its bytes escaped in turn.
    if (const size_t length = character_length(text); length > 0 && !starts_with_escape(text)) {
      valid += text.substr(0, length);
      text.remove_prefix(length);
    } else {
      const unsigned code = static_cast<uint8_t>(text.front());
      valid += code < 0xc0 ? "\xee\xbe" : "\xee\xbf";
      valid += static_cast<char>(0x80U | (code & 0x3fU));
      text.remove_prefix(1);
    }
  }
  return valid;
}

std::string with_stray_bytes_restored(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    if (starts_with_escape(text)) {
      bytes += static_cast<char>(static_cast<uint8_t>(text[2]) | (text[1] == '\xbf' ? 0x40U : 0U));
      text.remove_prefix(3);
    } else {
      bytes += text.front();
      text.remove_prefix(1);
    }
  }
  return bytes;
}

}  // namespace elbowroom
