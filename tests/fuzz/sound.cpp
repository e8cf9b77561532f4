#include "fuzz/targets.hpp"
#include "io/sound_file.hpp"

namespace elbowroom::fuzz {

bool sound(std::string_view bytes) { return load_sound(input_file(bytes)).has_value(); }

}  // namespace elbowroom::fuzz
