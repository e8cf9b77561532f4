#include "io/import/isolation.hpp"

#include <atomic>

#include "base/text.hpp"
#include "io/import/child_process.hpp"
#include "io/import/confinement.hpp"
#include "io/import/reading.hpp"
#include "io/import/side_files.hpp"

namespace elbowroom {
namespace importing {
namespace {

constexpr std::string_view child_flag = "--read-model-for-parent";

/// Without this, a program that never answers the flag might start copies of itself without end.
std::atomic<bool> serves_imports = false;

/// Windows hands a program its arguments in the local code page, which only ASCII is sure to cross.
std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const auto code = static_cast<uint8_t>(letter);
    encoded += code > 127 || letter == '%' ? std::format("%{:02x}", code) : std::string(1, letter);
  }
  return encoded;
}

[[noreturn]] void serve_import(std::string_view purpose, std::string_view textures,
                               std::string_view language, std::string_view file) {
  confine();
  for (size_t i = 0; i < language_codes.size(); ++i) {
    if (language == language_codes[i]) set_language(static_cast<Language>(i));
  }
  const Result<Reading> reading =
      read_model(to_path(percent_decoded(file)),
                 purpose == "prop" ? Purpose::Prop : Purpose::Character, textures == "textures");
  enter(ChildStage::Answer);
  encode_answer(reading, send_to_parent);
  finish_answer();
}

}  // namespace

Result<Reading> read_in_child(const std::filesystem::path& file, Purpose purpose,
                              const ImportOptions& options) {
  if (!serves_imports) return fail("this program's main has not called serve_import_if_asked");
  return ask_child({std::string(child_flag), purpose == Purpose::Prop ? "prop" : "character",
                    options.read_textures ? "textures" : "bare",
                    language_codes[static_cast<size_t>(current_language())],
                    percent_encoded(to_text(file))})
      .and_then(decode_answer);
}

}  // namespace importing

void serve_import_if_asked(int argc, const char* const* argv) {
  using namespace importing;
  if (argc == 6 && argv[1] == child_flag) serve_import(argv[2], argv[3], argv[4], argv[5]);
  serves_imports = true;
}

}  // namespace elbowroom
