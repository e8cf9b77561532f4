#include "solve/fix/fix.hpp"
#include "subject.hpp"

namespace elbowroom::bench {
namespace {

/// A clip beside ten of it in a row, to show that time grows with length and no faster.
void whole_clip(benchmark::State& state, bool fixes) {
  const Scene scene = subject("macarena-dance", state);
  Clip clip = *scene.clip();
  constexpr size_t length = 135;
  clip.frames.resize(length * state.range(0));
  // Every second one runs backwards, so that the motion is unbroken.
  for (size_t frame = length; frame < clip.frames.size(); ++frame) {
    clip.frames[frame] =
        clip.frames[frame / length % 2 == 0 ? frame % length : length - 1 - frame % length];
  }
  const SkinModel skin = make_skin_model(scene.character()).value();
  SkinPool skins(skin);
  const PoseSpace space(scene.character());
  while (state.KeepRunning()) {
    const ClipCheck check =
        fixes ? fix_clip(skins, space, default_limits(), clip).before : check_clip(skins, clip);
    state.counters["clipping"] = check.clipping_frames();
  }
  state.counters["frames"] = {static_cast<double>(clip.frame_count()),
                              benchmark::Counter::kIsIterationInvariantRate};
}

BENCHMARK_CAPTURE(whole_clip, check, false)
    ->ArgName("lengths")
    ->Arg(1)
    ->Arg(10)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_clip, fix, true)
    ->ArgName("lengths")
    ->Arg(1)
    ->Arg(10)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace elbowroom::bench
