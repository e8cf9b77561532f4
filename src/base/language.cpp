#include "base/language.hpp"

#include <atomic>

#include "base/string_table.hpp"

namespace elbowroom {
namespace embedded {
std::string_view table_zh_tw();
}  // namespace embedded

namespace {

std::atomic<Language> language_in_use = Language::English;

}  // namespace

void set_language(Language language) { language_in_use = language; }

Language current_language() { return language_in_use; }

std::string_view translated(std::string_view english) {
  if (language_in_use == Language::English) return english;
  static const StringTable chinese(embedded::table_zh_tw());
  return chinese.translate(english);
}

std::string format_translated(std::string_view english, std::format_args arguments) {
  try {
    return std::vformat(translated(english), arguments);
  } catch (const std::format_error&) {
    return std::vformat(english, arguments);
  }
}

}  // namespace elbowroom
