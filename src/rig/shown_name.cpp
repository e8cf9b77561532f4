#include "rig/shown_name.hpp"

#include "base/language.hpp"
#include "base/text.hpp"

namespace elbowroom {

std::string shown_name(std::string_view name) {
  if (const size_t dot = name.find('.'); dot != std::string_view::npos)
    return shown_name(name.substr(0, dot)) + "." + shown_name(name.substr(dot + 1));
  for (const Side side : both_sides) {
    if (!name.starts_with(name_of(side)) || name == name_of(side)) continue;
    const std::string rest = tr(name.substr(name_of(side).size()));
    return side == Side::Left ? tr("Left{}", rest) : tr("Right{}", rest);
  }
  return tr(name);
}

std::string in_a_sentence(BodyPart part) { return lowered(tr(name_of(part))); }

}  // namespace elbowroom
