#pragma once

#include "io/project/json_writer.hpp"

namespace elbowroom {

/// These are members of the object that is open: a clip's, or the scene's own animation's.
void read_layers(JsonObject& object, Layers& layers);
void write_layers(JsonWriter& writer, const Layers& layers);

}  // namespace elbowroom
