#include "solve/fix/fix.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "solve/fix/draft.hpp"

namespace elbowroom {
namespace {

using namespace fixing;

std::vector<SpanSolution> solutions(const Draft& draft, const std::vector<SpanJob>& jobs) {
  std::vector<SpanSolution> found(jobs.size());
  parallel_for(count_of(jobs),
               [&](int i) { found[i] = solve_span(draft.problem(), jobs[i], draft.frames()); });
  return found;
}

void solve(Draft& draft, std::vector<SpanJob> jobs, float progress_share) {
  int total = 0;
  for (const SpanJob& job : jobs) total += job.span.count;
  for (SpanJob& job : jobs) job.progress_share = progress_share * ratio(job.span.count, total);
  const std::vector<SpanSolution> found = solutions(draft, jobs);
  for (size_t i = 0; i < jobs.size(); ++i) draft.adopt(jobs[i].span, found[i].frames);
}

void solve_all(Draft& draft, Start start, float progress_share) {
  const FixOptions& options = draft.problem().options;
  std::vector<SpanJob> jobs;
  for (const Span span : draft.unsolved()) {
    SpanJob& job = jobs.emplace_back(draft.job_for(span, start));
    for (const Side side : both_sides) {
      if (options.way != WayRound::Nearest && options.arms[side]) job.exits[side] = options.way;
    }
  }
  solve(draft, std::move(jobs), progress_share);
}

/// More rounds, but only round the frames that are deeper than this share of the tolerance or jolt,
/// or where the hands have parted.
void polish(Draft& draft, float share, float progress_share) {
  const Problem& problem = draft.problem();
  const std::vector<bool> in_scope = draft.frames_where([](int) { return true; });
  std::vector<uint8_t> parted(in_scope.size());
  problem.skins.for_each(count_of(parted), [&](int frame, PosedSkin& skin) {
    parted[frame] = in_scope[frame] && has_parted_hands(problem, skin, problem.moments[frame],
                                                        draft.frames()[frame].turn);
  });
  const auto is_rough = [&](int frame) {
    return draft.is_deeper(frame, share) || parted[frame] || draft.jolt_cm(frame) > 0;
  };
  std::vector<SpanJob> jobs;
  for (const Span span : draft.spans_round(draft.frames_where(is_rough), 0.25f))
    jobs.push_back(draft.job_for(span, Start::AsItIs));
  solve(draft, std::move(jobs), progress_share);
}

std::vector<Span> spans_deeper(const Draft& draft, float share, float seconds) {
  return draft.spans_round(
      draft.frames_where([&](int frame) { return draft.is_deeper(frame, share); }), seconds);
}

Exits exits_for(const Draft& draft, Span span, WayRound way) {
  Exits exits;
  for (const int frame : draft.frames_of(span)) {
    for (const Side side : both_sides) {
      if (draft.is_in_trunk(frame, side)) exits[side] = way;
    }
  }
  return exits;
}

/// Where something thin runs through an arm, the nearest ways out on its two sides cancel. Such an
/// arm is taken out whole and let back, and that is kept if it costs less.
void take_out_what_is_wedged(Draft& draft) {
  for (const Span span : spans_deeper(draft, 2, 0.5f)) {
    std::vector jobs{draft.job_for(span, Start::AsItIs), draft.job_for(span, Start::FromTheClip)};
    jobs[1].exits = exits_for(draft, span, WayRound::Nearest);
    if (jobs[1].exits == Exits{}) continue;
    for (SpanJob& job : jobs) job.is_compared = true;
    const std::vector<SpanSolution> found = solutions(draft, jobs);
    draft.adopt(span, std::ranges::min_element(found, {}, &SpanSolution::cost)->frames);
  }
}

/// How much is wrong with a span, by its depths and its jolts.
float faults_of(const Draft& draft, Span span) {
  float sum = 0;
  for (int index = -1; index <= span.count; ++index) {
    const std::optional<int> frame = draft.problem().wrapped(span.first + index);
    if (!frame) continue;
    if (draft.after().clips(*frame)) sum += squared(draft.after().frames[*frame].depth_cm());
    sum += 10 * draft.jolt_cm(*frame);
  }
  return sum;
}

/// A few frames often stay caught on a collar or a fold. Each such place gets other starts, and
/// keeps those that the check finds better.
void retry_what_is_left(Draft& draft) {
  for (const std::optional<WayRound> way :
       {std::optional<WayRound>(), {WayRound::Nearest}, {WayRound::Outside}}) {
    for (const Span span : spans_deeper(draft, way ? 1.5f : 1, 0.25f)) {
      SpanJob job = draft.job_for(span, Start::AsItIs);
      if (way) job.exits = exits_for(draft, span, *way);
      if (span.count > draft.problem().frames_in(2) || (way && job.exits == Exits{})) continue;
      std::vector<FrameState> before;
      for (const int frame : draft.frames_of(span)) before.push_back(draft.frames()[frame]);
      const float faults_before = faults_of(draft, span);
      draft.adopt(span, solve_span(draft.problem(), job, draft.frames()).frames);
      if (faults_of(draft, span) >= faults_before) draft.adopt(span, before);
    }
  }
}

FixResult complete(Draft draft, Start start) {
  const bool may_choose_way = draft.problem().options.way == WayRound::Nearest;
  solve_all(draft, start, 0.7f);
  const int left_by_solving = draft.after().clipping_frames();
  polish(draft, 0.75f, 0.15f);
  if (may_choose_way) take_out_what_is_wedged(draft);
  // Where most of it is still there, as with laced fingers, more of the same won't help.
  if (draft.after().clipping_frames() <= left_by_solving / 2 + 5) {
    polish(draft, 1, 0.1f);
    if (may_choose_way) retry_what_is_left(draft);
  }
  draft.take_in_whole_range();
  undo_harm(draft);
  return std::move(draft).finish();
}

/// The frames in which `problem` differs from what `earlier` solved, if that is worth starting
/// from.
std::vector<int> frames_changed(const Problem& problem, const FixResult* earlier) {
  if (!earlier || !earlier->workings || problem.options.range) return {};
  const Clip& was = earlier->workings->original;
  const Clip& clip = problem.clip;
  if (was.fps != clip.fps || was.frame_count() != clip.frame_count() ||
      loop_period(was, problem.space.humanoid()) != problem.period)
    return {};
  std::vector<int> changed;
  for (int frame = 0; frame < clip.frame_count(); ++frame) {
    if (was.frames[frame] != clip.frames[frame]) changed.push_back(frame);
  }
  return 2 * count_of(changed) <= clip.frame_count() ? changed : std::vector<int>();
}

}  // namespace

FixResult fix_clip(SkinPool& skins, const PoseSpace& space, const LimitTable& limits,
                   const Clip& clip, const FixOptions& options, Progress* progress,
                   const Surroundings& surroundings, const FixResult* earlier) {
  const bool is_whole = !options.range || (options.range->first == 0 &&
                                           options.range->last >= clip.frame_count() - 1);
  const int period = is_whole ? loop_period(clip, space.humanoid()) : 0;
  Problem problem{skins, space, limits, clip, surroundings, options, progress, period};
  const std::vector<int> changed = frames_changed(problem, earlier);
  if (changed.empty()) return complete(Draft(std::move(problem)), Start::FromTheClip);
  return complete(Draft(std::move(problem), *earlier, changed), Start::AfterAnEdit);
}

}  // namespace elbowroom
