#include "solve/fix/fix.hpp"
#include "subject.hpp"

namespace elbowroom::bench {
namespace {

/// A long clip beside its own first tenth, to show that time grows with length and no faster.
void whole_clip(benchmark::State& state, bool fixes) {
  const Scene scene = subject("sitting-talking", state);
  Clip clip = *scene.clip();
  clip.frames.resize(clip.frames.size() * state.range(0) / 100);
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
    ->ArgName("percent")
    ->Arg(10)
    ->Arg(100)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_clip, fix, true)
    ->ArgName("percent")
    ->Arg(10)
    ->Arg(100)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace elbowroom::bench
