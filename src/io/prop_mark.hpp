#pragma once

namespace elbowroom {

/// A property of each exported prop's node, by which import tells it from the character.
inline constexpr const char* prop_mark = "elbowroom_prop";

}  // namespace elbowroom
