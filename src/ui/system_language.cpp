#include "ui/system_language.hpp"

#include <algorithm>
#include <memory>
#include <span>

#include <SDL3/SDL_locale.h>

#include "base/text.hpp"

namespace elbowroom::ui {

Language system_language() {
  int count = 0;
  const std::unique_ptr<void, void (*)(void*)> owner(
      static_cast<void*>(SDL_GetPreferredLocales(&count)), SDL_free);
  for (const SDL_Locale* locale : std::span(static_cast<SDL_Locale**>(owner.get()), count)) {
    // A script, as in "zh-Hant", comes as part of the language or in the place of the country.
    std::string tag =
        lowered(std::format("{}_{}_", locale->language, locale->country ? locale->country : ""));
    std::ranges::replace(tag, '-', '_');
    if (tag.starts_with("en_")) break;
    for (const char* traditional : {"zh_hant_", "zh_tw_", "zh_hk_", "zh_mo_"}) {
      if (tag.starts_with(traditional)) return Language::TraditionalChinese;
    }
  }
  return Language::English;
}

}  // namespace elbowroom::ui
