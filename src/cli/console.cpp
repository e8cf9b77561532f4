#include "cli/console.hpp"

#include <cstdio>

namespace elbowroom::cli {
namespace {

void write(std::FILE* stream, std::string_view text) {
  for (const char letter : text) {
    const bool is_control = static_cast<unsigned char>(letter) < ' ' && letter != '\n';
    std::fputc(is_control ? '?' : letter, stream);
  }
}

void write_line(std::string_view prefix, std::string_view message) {
  write(stderr, prefix);
  write(stderr, message);
  write(stderr, "\n");
}

}  // namespace

void print(std::string_view text) { write(stdout, text); }

void print_error(std::string_view message) noexcept { write_line("elbowroom: ", message); }

void print_progress(std::string_view message) { write_line("", message); }

void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) write_line("warning: ", warning);
}

bool output_was_written() { return std::fflush(stdout) == 0 && std::ferror(stdout) == 0; }

}  // namespace elbowroom::cli
