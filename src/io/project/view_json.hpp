#pragma once

#include "io/project/json_writer.hpp"

namespace elbowroom {

void read_view(JsonObject& object, View& view);
void write_view(JsonWriter& writer, const View& view);

}  // namespace elbowroom
