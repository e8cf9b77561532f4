#pragma once

#include <string>
#include <string_view>

#include "rig/body_parts.hpp"

namespace elbowroom {

/// A joint's name, or one made from it such as "LeftHand.Thumb", in the current language. Files
/// always hold the English one.
std::string shown_name(std::string_view name);
inline std::string shown_name(Joint joint) { return shown_name(name_of(joint)); }

/// "left arm", for the middle of a sentence.
std::string in_a_sentence(BodyPart part);

}  // namespace elbowroom
