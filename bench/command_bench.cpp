#include <fstream>

#include "base/text.hpp"
#include "program.hpp"
#include "subject.hpp"

namespace elbowroom::bench {
namespace {

/// The command on each of the judge's pairs. `convert` is the baseline: it only loads and writes.
void judges_suite(benchmark::State& state, const std::string& command) {
  std::ifstream pairs(corpus() / "../judge/pairs.txt");
  if (!pairs) state.SkipWithMessage("there is no corpus");
  const ScratchFolder folder;
  double clips_s = 0;
  while (state.KeepRunning()) {
    std::string character, clip;
    for (int frames = 0, clipping = 0; pairs >> character >> clip >> frames >> clipping;) {
      run_elbowroom({command, to_text(corpus() / character), to_text(corpus() / clip), "-o",
                     to_text(folder.path / "out.glb")},
                    state);
      clips_s += frames / 30.0;
    }
  }
  state.counters["times_real_time"] = {clips_s, benchmark::Counter::kIsRate};
}

void clip_of_45_s(benchmark::State& state, const std::string& command) {
  if (!exists(corpus())) state.SkipWithMessage("there is no corpus");
  const ScratchFolder folder;
  while (state.KeepRunning()) {
    run_elbowroom(
        {command, to_text(corpus() / "characters/x-bot.fbx"),
         to_text(corpus() / "clips/sitting-talking.fbx"), "-o", to_text(folder.path / "out.glb")},
        state);
  }
}

void once(benchmark::Benchmark* run) {
  run->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(judges_suite, fix, "fix")->Apply(once);
BENCHMARK_CAPTURE(judges_suite, convert, "convert")->Apply(once);
BENCHMARK_CAPTURE(clip_of_45_s, fix, "fix")->Apply(once);
BENCHMARK_CAPTURE(clip_of_45_s, convert, "convert")->Apply(once);

}  // namespace
}  // namespace elbowroom::bench
