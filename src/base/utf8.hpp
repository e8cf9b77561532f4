#pragma once

#include <string>
#include <string_view>

// Names in old files, and paths on Linux, can hold bytes that are not UTF-8.
namespace elbowroom {

/// Valid UTF-8 stays as it is. Any other byte is read as Latin-1, which old files were written in,
/// and which keeps apart names that a replacement character would merge.
std::string as_utf8(std::string_view text);

/// Valid UTF-8 from which the very same bytes can be had again: a stray byte XX becomes the
/// private-use character U+EFXX.
std::string with_stray_bytes_escaped(std::string_view text);
std::string with_stray_bytes_restored(std::string_view text);

}  // namespace elbowroom
