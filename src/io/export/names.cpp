#include "io/export/names.hpp"

#include <format>

#include "base/text.hpp"

namespace elbowroom::exporting {

std::string UniqueNames::take(std::string_view stem, std::string_view extension) {
  std::string name = std::format("{}{}", stem, extension);
  for (int copy = 2; !taken_.insert(lowered(name)).second; ++copy) {
    name = std::format("{}_{}{}", stem, copy, extension);
  }
  return name;
}

void UniqueNames::reserve(std::string_view name) { taken_.insert(lowered(name)); }

}  // namespace elbowroom::exporting
