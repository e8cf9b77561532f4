#include "solve/fix/fix.hpp"

#include <algorithm>
#include <deque>

#include "base/parallel.hpp"
#include "solve/fix/span_solver.hpp"

namespace elbowroom {
namespace {

using namespace fixing;

/// An arm may start to move this long before it would clip. Frames further from trouble don't move.
constexpr float anticipation_s = 0.47f;
/// Overlaps from this share of the tolerance up are mended, so that none is left on the brink.
constexpr float worth_mending = 0.3f;

class Fixer {
 public:
  explicit Fixer(Problem problem)
      : problem_(std::move(problem)),
        options_(problem_.options),
        frames_(problem_.clip.frames.size()) {}

  FixResult run() {
    result_.clip = problem_.clip;
    result_.before = check_clip(problem_.skins, problem_.clip, options_.tolerance_cm,
                                problem_.progress, problem_.surroundings);
    result_.after = result_.before;
    prepare();
    solve_all(0.7f);
    const int left_by_solving = result_.after.clipping_frames();
    polish(0.15f);
    if (options_.way == WayRound::Nearest) take_out_what_is_wedged();
    // Where most of it is still there, as with laced fingers, more of the same won't help.
    if (result_.after.clipping_frames() <= left_by_solving / 2 + 5) polish(0.1f);
    undo_harm();
    return std::move(result_);
  }

 private:
  template <class Test>
  [[nodiscard]] std::vector<bool> frames_where(Test test) const {
    std::vector<bool> chosen(frames_.size());
    for (int frame = 0; frame < count_of(chosen); ++frame) {
      chosen[frame] = (!options_.range || options_.range->contains(frame)) && test(frame);
    }
    return chosen;
  }

  /// Whether an arm that may move is now deeper than this share of the tolerance.
  [[nodiscard]] bool is_deeper(int frame, float share) const {
    return std::ranges::any_of(both_sides, [&](Side side) {
      const Penetration& found = result_.after.frames[frame].arms[side];
      const bool may_move = options_.arms[side] || (arm_of(found.b) && options_.arms[other(side)]);
      return may_move && found.depth_cm > share * options_.tolerance_cm;
    });
  }

  [[nodiscard]] bool is_in_trunk(int frame, Side side) const {
    const Penetration& found = result_.after.frames[frame].arms[side];
    return options_.arms[side] && found.depth_cm > options_.tolerance_cm && !arm_of(found.b) &&
           found.held.empty() && found.obstacle.empty();
  }

  /// The frames within `seconds` of the chosen ones, as far as they may move.
  [[nodiscard]] std::vector<Span> spans_round(const std::vector<bool>& chosen,
                                              float seconds) const {
    const std::vector<bool> near = widened(problem_, chosen, problem_.frames_in(seconds));
    return spans_of(problem_, frames_where([&](int frame) { return near[frame] && free_[frame]; }));
  }

  [[nodiscard]] std::vector<int> frames_of(Span span) const {
    std::vector<int> frames;
    frames.reserve(span.count);
    for (int index = 0; index < span.count; ++index)
      frames.push_back(*problem_.wrapped(span.first + index));
    return frames;
  }

  void prepare() {
    const int count = count_of(frames_);
    problem_.moments.resize(count);
    parallel_for(count, [&](int frame) { problem_.moments[frame] = problem_.moment_at(frame, 0); });
    // A wide clearance asks for more than the check finds, so every frame is measured for it.
    const bool wants_room = options_.clearance_cm > default_clearance_cm;
    const auto find_free = [&](auto is_trouble) {
      const std::vector<bool> near =
          widened(problem_, frames_where(is_trouble), problem_.frames_in(anticipation_s));
      return frames_where([&](int frame) { return near[frame]; });
    };
    free_ = find_free([&](int frame) { return wants_room || is_deeper(frame, worth_mending); });
    problem_.skins.for_each(count, [&](int frame, PosedSkin& skin) {
      if (!free_[frame] || problem_.cancelled()) return;
      Moment& moment = problem_.moments[frame];
      moment.closeness = measure_closeness(problem_, skin, moment);
      for (const Side side : both_sides) moment.is_sunk[side] = is_in_trunk(frame, side);
    });
    if (!wants_room) return;
    free_ = find_free([&](int frame) {
      return is_deeper(frame, worth_mending) ||
             problem_.moments[frame].closeness.arms_cm < options_.clearance_cm;
    });
  }

  SpanJob job_for(Span span, Start start) {
    SpanJob job{.span = span, .start = start};
    for (const int frame : frames_of(span)) {
      const float share = result_.after.frames[frame].between;
      if (share == 0) continue;
      // Moving the arm at its deepest would only move the trouble along, so the whole way is
      // watched.
      constexpr int stops = 6;
      const bool is_watched = std::ranges::contains(between_, frame, &Moment::frame);
      for (int stop = 1; !is_watched && stop < stops; ++stop)
        between_.push_back(problem_.moment_at(frame, ratio(stop, stops)));
      between_.push_back(problem_.moment_at(frame, share));
    }
    for (const Moment& moment : between_) {
      const std::optional<int> index = problem_.wrapped(moment.frame - span.first);
      if (index && *index < span.count) job.between.push_back(&moment);
    }
    return job;
  }

  [[nodiscard]] std::vector<SpanSolution> solutions(const std::vector<SpanJob>& jobs) const {
    std::vector<SpanSolution> found(jobs.size());
    parallel_for(count_of(jobs), [&](int i) { found[i] = solve_span(problem_, jobs[i], frames_); });
    return found;
  }

  void solve(std::vector<SpanJob> jobs, float progress_share) {
    int total = 0;
    for (const SpanJob& job : jobs) total += job.span.count;
    for (SpanJob& job : jobs) job.progress_share = progress_share * ratio(job.span.count, total);
    const std::vector<SpanSolution> found = solutions(jobs);
    for (size_t i = 0; i < jobs.size(); ++i) adopt(jobs[i].span, found[i].frames);
  }

  void adopt(Span span, const std::vector<FrameState>& solved) {
    if (problem_.cancelled()) return;
    std::vector<int> frames = frames_of(span);
    for (size_t index = 0; index < frames.size(); ++index) frames_[frames[index]] = solved[index];
    if (problem_.period > 0 && std::ranges::contains(frames, 0)) {
      frames_.back() = frames_.front();
      frames.push_back(problem_.period);
    }
    for (const int frame : frames) {
      result_.clip.frames[frame] = problem_.pose_at(problem_.moments[frame], frames_[frame].turn);
    }
    recheck(problem_.skins, result_.clip, frames, result_.after, problem_.surroundings);
  }

  void solve_all(float progress_share) {
    std::vector<SpanJob> jobs;
    for (const Span span : spans_of(problem_, free_)) {
      SpanJob& job = jobs.emplace_back(job_for(span, Start::FromTheClip));
      for (const Side side : both_sides) {
        if (options_.way != WayRound::Nearest && options_.arms[side])
          job.exits[side] = options_.way;
      }
    }
    solve(std::move(jobs), progress_share);
  }

  /// More rounds, but only round the frames that still clip or jolt, or where the hands have
  /// parted.
  void polish(float progress_share) {
    std::vector<uint8_t> parted(frames_.size());
    problem_.skins.for_each(count_of(parted), [&](int frame, PosedSkin& skin) {
      parted[frame] =
          has_parted_hands(problem_, skin, problem_.moments[frame], frames_[frame].turn);
    });
    const auto is_rough = [&](int frame) {
      const auto turn_of = [&](int near) { return frames_[near].turn; };
      return is_deeper(frame, 1) || parted[frame] ||
             std::ranges::max(jolts_cm(problem_, frame, turn_of).values) > 1.25f * smooth_enough_cm;
    };
    std::vector<SpanJob> jobs;
    for (const Span span : spans_round(frames_where(is_rough), 0.25f))
      jobs.push_back(job_for(span, Start::AsItIs));
    solve(std::move(jobs), progress_share);
  }

  /// Where something thin runs through an arm, the nearest ways out on its two sides cancel. Such
  /// an arm is taken out whole and let back, and that is kept if it costs less.
  void take_out_what_is_wedged() {
    for (const Span span :
         spans_round(frames_where([&](int frame) { return is_deeper(frame, 2); }), 0.5f)) {
      std::vector jobs{job_for(span, Start::AsItIs), job_for(span, Start::FromTheClip)};
      for (const int frame : frames_of(span)) {
        for (const Side side : both_sides) {
          if (is_in_trunk(frame, side)) jobs[1].exits[side] = WayRound::Nearest;
        }
      }
      if (jobs[1].exits == Exits{}) continue;
      for (SpanJob& job : jobs) job.is_compared = true;
      const std::vector<SpanSolution> found = solutions(jobs);
      adopt(span, std::ranges::min_element(found, {}, &SpanSolution::cost)->frames);
    }
  }

  /// How deep a frame may be left. An arm on its way out of a lasting overlap can pass a little
  /// deeper, and to forbid that would fade the whole fix away from its edge inwards.
  [[nodiscard]] float allowed_cm(int frame, float clip_worst_cm) const {
    const int reach = problem_.frames_in(0.1f);
    float near_cm = 0;
    for (int index = frame - reach; index <= frame + reach; ++index) {
      near_cm = std::max(
          near_cm, result_.before.frames[std::clamp(index, 0, count_of(frames_) - 1)].depth_cm());
    }
    return std::max(std::min(1.2f * near_cm, clip_worst_cm), options_.tolerance_cm);
  }

  [[nodiscard]] std::vector<bool> harmed_frames() const {
    const float clip_worst_cm = result_.before.worst_cm();
    std::vector<bool> harmed(frames_.size());
    for (int frame = 0; frame < count_of(harmed); ++frame) {
      const FrameCheck& now = result_.after.frames[frame];
      if (now.depth_cm() <= allowed_cm(frame, clip_worst_cm)) continue;
      harmed[frame] = harmed[now.between > 0 ? frame + 1 : frame] = true;
    }
    return harmed;
  }

  /// Fades the fix round any frame that it has made worse: by degrees, then wholly. A frame with no
  /// fix on it is as it came, so each later round is rid of some frames for good.
  void undo_harm() {
    constexpr int gentle_rounds = 4;
    const int reach = problem_.frames_in(anticipation_s);
    for (int round = 0; round < gentle_rounds + count_of(frames_) && !problem_.cancelled();
         ++round) {
      const std::vector<bool> harmed = harmed_frames();
      const std::vector<Span> spans = spans_round(harmed, anticipation_s);
      if (spans.empty()) return;
      std::vector<float> kept(frames_.size(), 1);
      for (int distance = reach; distance >= 0; --distance) {
        const float share = glm::mix(round < gentle_rounds ? 0.6f : 0, 1.0f,
                                     glm::smoothstep(0.0f, 1.0f, ratio(distance, reach)));
        const std::vector<bool> near = widened(problem_, harmed, distance);
        for (size_t frame = 0; frame < near.size(); ++frame)
          kept[frame] = near[frame] ? share : kept[frame];
      }
      for (const Span span : spans) {
        std::vector<FrameState> faded;
        for (const int frame : frames_of(span))
          faded.push_back({mix(Turn{}, frames_[frame].turn, kept[frame])});
        adopt(span, faded);
      }
    }
  }

  Problem problem_;
  const FixOptions& options_;
  std::vector<FrameState> frames_;
  std::vector<bool> free_;  ///< The frames that may move.
  std::deque<Moment> between_;
  FixResult result_;
};

}  // namespace

FixResult fix_clip(SkinPool& skins, const PoseSpace& space, const LimitTable& limits,
                   const Clip& clip, const FixOptions& options, Progress* progress,
                   const Surroundings& surroundings) {
  const bool is_whole = !options.range || (options.range->first == 0 &&
                                           options.range->last >= clip.frame_count() - 1);
  const int period = is_whole ? loop_period(clip, space.humanoid()) : 0;
  return Fixer({skins, space, limits, clip, surroundings, options, progress, period}).run();
}

}  // namespace elbowroom
