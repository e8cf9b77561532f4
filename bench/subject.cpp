#include "subject.hpp"

#include "base/text.hpp"
#include "io/scene_loader.hpp"

namespace elbowroom::bench {

Scene subject(std::string_view clip, benchmark::State& state) {
  const std::filesystem::path corpus = to_path(ELBOWROOM_SOURCE_DIR) / "../shared/corpus";
  Result<Opened> opened =
      open_files({}, {corpus / "characters/x-bot.fbx", corpus / std::format("clips/{}.fbx", clip)});
  state.SetLabel(opened ? std::format("x-bot, {}", clip) : "built-in demo");
  return (opened ? opened : open_files({}, {builtin_name})).value().scene;
}

}  // namespace elbowroom::bench
