#include "base/string_table.hpp"

#include <algorithm>
#include <ranges>

namespace elbowroom {
namespace {

/// What stands between a line's first quote and its last.
std::string unquoted(std::string_view line) {
  std::string text;
  const size_t end = line.rfind('"');
  for (size_t i = line.find('"') + 1; end != std::string_view::npos && i < end; ++i) {
    const bool is_escape = line[i] == '\\';
    if (is_escape) ++i;
    text += is_escape && line[i] == 'n' ? '\n' : line[i];
  }
  return text;
}

/// Each with its number, as in "1:.2f", so that a translation may change their order.
std::vector<std::string> placeholders_in(std::string_view format) {
  std::vector<std::string> found;
  int next = 0;
  for (size_t open = format.find('{'); open != std::string_view::npos;
       open = format.find('{', open + 1)) {
    const size_t close = format.find('}', open);
    std::string inside(close == std::string_view::npos ? "{"
                                                       : format.substr(open + 1, close - open - 1));
    if (inside.empty() || inside.starts_with(':')) inside.insert(0, std::to_string(next++));
    found.push_back(std::move(inside));
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

StringTable::StringTable(std::string_view po) {
  std::vector<std::pair<std::string, std::string>> pairs;
  std::string* continued = nullptr;
  for (const auto piece : std::views::split(po, '\n')) {
    const std::string_view line(piece);
    if (line.starts_with("msgid ")) {
      continued = &pairs.emplace_back().first;
    } else if (line.starts_with("msgstr ") && !pairs.empty()) {
      continued = &pairs.back().second;
    } else if (!line.starts_with('"')) {
      continued = nullptr;
    }
    if (continued) *continued += unquoted(line);
  }
  for (const auto& [english, translation] : pairs) {
    if (english.empty()) continue;  // The header.
    const bool fits =
        !translation.empty() && placeholders_in(english) == placeholders_in(translation);
    if (!fits || !entries_.emplace(english, translation).second) rejected_.push_back(english);
  }
}

std::string_view StringTable::translate(std::string_view english) const {
  const auto entry = entries_.find(english);
  return entry == entries_.end() ? english : entry->second;
}

}  // namespace elbowroom
