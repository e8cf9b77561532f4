#pragma once

#include "document/props/prop.hpp"
#include "io/json_reader.hpp"
#include "io/project/json_writer.hpp"

namespace elbowroom {

// All of a prop but the reference to its mesh.

/// A mesh prop gets a stand-in for its mesh.
Prop read_prop(JsonObject& object);
void write_prop(JsonWriter& writer, const Prop& prop);

}  // namespace elbowroom
