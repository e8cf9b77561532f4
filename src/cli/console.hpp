#pragma once

#include <span>
#include <string>
#include <string_view>

namespace elbowroom::cli {

/// To standard output. Control characters, which a name in a file could use to drive the terminal,
/// are replaced here and below.
void print(std::string_view text);

/// To standard error.
void print_error(std::string_view message) noexcept;
void print_progress(std::string_view message);
void print_warnings(std::span<const std::string> warnings);

/// False if something printed to standard output was lost, as on a full disk.
bool output_was_written();

}  // namespace elbowroom::cli
