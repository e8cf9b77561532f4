#include "fuzz/targets.hpp"
#include "io/sound_file.hpp"

// libsndfile keeps Vorbis's tables when it refuses a damaged Ogg file, and gives no handle to
// close.
extern "C" const char* __lsan_default_suppressions() { return "leak:vorbis_info_init\n"; }

namespace elbowroom::fuzz {

bool sound(std::string_view bytes) { return load_sound(input_file(bytes)).has_value(); }

}  // namespace elbowroom::fuzz
