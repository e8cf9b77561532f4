#pragma once

#include <array>
#include <cstdint>
#include <format>
#include <string>
#include <string_view>

// English in the source is the key to the tables in config/locale. Only the editor sets another
// language, so the command line is always in English.
namespace elbowroom {

enum class Language : uint8_t { English, TraditionalChinese };
inline constexpr std::array language_codes{"en", "zh-TW"};

/// For the whole process. Text that has already been made stays as it is.
void set_language(Language language);
Language current_language();

/// The translation, or `english` itself if there is none. Never give it users' text.
std::string_view translated(std::string_view english);
std::string format_translated(std::string_view english, std::format_args arguments);

inline std::string tr(std::string_view english) { return std::string(translated(english)); }

/// As `std::format`, in the current language.
template <class... Args>
  requires(sizeof...(Args) > 0)
std::string tr(std::format_string<Args...> english, Args&&... args) {
  return format_translated(english.get(), std::make_format_args(args...));
}

}  // namespace elbowroom
