#include "document/settings.hpp"

namespace elbowroom {

const CharacterSettings& Settings::of(const Character& character) const {
  static const CharacterSettings defaults;
  const auto found = characters.find(character.id);
  return found == characters.end() ? defaults : found->second;
}

CharacterSettings& Settings::change(const Character& character) {
  CharacterSettings& own = characters[character.id];
  own.name = character.name;
  return own;
}

TwistAxes Settings::twist_axes_of(const Character& character) const {
  TwistAxes axes = of(character).twist_axes;
  for (const Joint joint : all_joints) {
    if (!axes[joint]) axes[joint] = twist_axes[joint];
  }
  return axes;
}

void Preferences::remember(const std::string& file) {
  constexpr size_t most = 12;
  std::erase(recent_files, file);
  recent_files.insert(recent_files.begin(), file);
  if (recent_files.size() > most) recent_files.resize(most);
}

}  // namespace elbowroom
