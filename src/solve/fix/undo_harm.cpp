#include <algorithm>

#include "solve/fix/draft.hpp"

namespace elbowroom::fixing {
namespace {

/// How deep a frame may be left. An arm on its way out of a lasting overlap can pass a little
/// deeper, and to forbid that would fade the whole fix away from its edge inwards.
float allowed_cm(const Draft& draft, int frame, float clip_worst_cm) {
  const std::vector<FrameCheck>& before = draft.before().frames;
  const int reach = draft.problem().frames_in(0.1f);
  float near_cm = 0;
  for (int index = frame - reach; index <= frame + reach; ++index)
    near_cm = std::max(near_cm, before[std::clamp(index, 0, count_of(before) - 1)].depth_cm());
  return std::max(std::min(1.2f * near_cm, clip_worst_cm), draft.before().tolerance_cm);
}

std::vector<bool> harmed_frames(const Draft& draft) {
  const float clip_worst_cm = draft.before().worst_cm();
  std::vector<bool> harmed(draft.frames().size());
  for (int frame = 0; frame < count_of(harmed); ++frame) {
    const FrameCheck& now = draft.after().frames[frame];
    if (now.depth_cm() <= allowed_cm(draft, frame, clip_worst_cm)) continue;
    harmed[frame] = harmed[now.between > 0 ? frame + 1 : frame] = true;
  }
  return harmed;
}

}  // namespace

// A frame with no fix on it is as it came, so each later round is rid of some frames for good.
void undo_harm(Draft& draft) {
  constexpr int gentle_rounds = 4;
  const Problem& problem = draft.problem();
  const int reach = problem.frames_in(anticipation_s);
  const int frames = count_of(draft.frames());
  for (int round = 0; round < gentle_rounds + frames && !problem.cancelled(); ++round) {
    const std::vector<bool> harmed = harmed_frames(draft);
    const std::vector<Span> spans = draft.spans_round(harmed, anticipation_s);
    if (spans.empty()) return;
    std::vector<float> kept(frames, 1);
    for (int distance = reach; distance >= 0; --distance) {
      const float share = glm::mix(round < gentle_rounds ? 0.6f : 0, 1.0f,
                                   glm::smoothstep(0.0f, 1.0f, ratio(distance, reach)));
      const std::vector<bool> near = widened(problem, harmed, distance);
      for (int frame = 0; frame < frames; ++frame) kept[frame] = near[frame] ? share : kept[frame];
    }
    for (const Span span : spans) {
      std::vector<FrameState> faded;
      for (const int frame : draft.frames_of(span))
        faded.push_back({mix(Turn{}, draft.frames()[frame].turn, kept[frame])});
      draft.adopt(span, faded);
    }
  }
}

}  // namespace elbowroom::fixing
