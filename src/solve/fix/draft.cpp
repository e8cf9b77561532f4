#include "solve/fix/draft.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace elbowroom::fixing {

Draft::Draft(Problem problem)
    : problem_(std::move(problem)),
      frames_(problem_.clip.frames.size()),
      in_scope_(frames_.size()) {
  take_in_whole_range();
  result_.clip = problem_.clip;
  result_.after = result_.before =
      check_clip(problem_.skins, problem_.clip, problem_.options.tolerance_cm, problem_.progress,
                 problem_.surroundings);
  problem_.moments.resize(frames_.size());
  parallel_for(count_of(frames_),
               [&](int frame) { problem_.moments[frame] = problem_.moment_at(frame, 0); });
  find_free_frames();
  unsolved_ = spans_of(problem_, free_);
}

Draft::Draft(Problem problem, const FixResult& earlier, const std::vector<int>& changed)
    : problem_(std::move(problem)),
      frames_(earlier.workings->frames),
      in_scope_(frames_.size(), true),
      result_{.clip = earlier.clip, .before = earlier.before} {
  recheck(problem_.skins, problem_.clip, changed, result_.before, problem_.surroundings);
  // Which frames are free follows from the clip as it came, not from the earlier fix.
  result_.after = result_.before;
  problem_.moments = earlier.workings->moments;
  parallel_for(count_of(changed),
               [&](int i) { problem_.moments[changed[i]] = problem_.moment_at(changed[i], 0); });
  find_free_frames();
  result_.after = earlier.after;

  std::vector<bool> stale =
      frames_where([&](int frame) { return free_[frame] != earlier.workings->free[frame]; });
  for (const int frame : changed) stale[frame] = true;
  // A span may have bridged a frame that is not free, and a loop's last frame repeats its first.
  std::vector<bool> beside_stale = widened(problem_, stale, 1);
  if (problem_.period > 0) beside_stale.back() = beside_stale.front();
  std::vector<int> left_alone;
  for (int frame = 0; frame < count_of(frames_); ++frame) {
    if (!beside_stale[frame] || free_[frame]) continue;
    frames_[frame] = {};
    left_alone.push_back(frame);
  }
  write_frames(left_alone);
  unsolved_ = spans_round(stale, 0.2f);
  in_scope_ = widened(problem_, stale, problem_.frames_in(anticipation_s));
}

void Draft::take_in_whole_range() {
  const std::optional<FrameRange>& range = problem_.options.range;
  for (int frame = 0; frame < count_of(frames_); ++frame)
    in_scope_[frame] = !range || range->contains(frame);
}

void Draft::find_free_frames() {
  const float clearance_cm = problem_.options.clearance_cm;
  // A wide clearance asks for more than the check finds, so every frame is measured for it.
  const bool wants_room = clearance_cm > default_clearance_cm;
  const auto free_round = [&](auto is_trouble) {
    const std::vector<bool> near =
        widened(problem_, frames_where(is_trouble), problem_.frames_in(anticipation_s));
    free_ = frames_where([&](int frame) { return near[frame]; });
  };
  free_round([&](int frame) { return wants_room || is_deeper(frame, worth_mending); });
  problem_.skins.for_each(count_of(frames_), [&](int frame, PosedSkin& skin) {
    Moment& moment = problem_.moments[frame];
    if (!free_[frame] || moment.is_measured || problem_.cancelled()) return;
    moment.closeness = measure_closeness(problem_, skin, moment);
    for (const Side side : both_sides) moment.is_sunk[side] = is_in_trunk(frame, side);
    moment.is_measured = true;
  });
  if (!wants_room) return;
  free_round([&](int frame) {
    return is_deeper(frame, worth_mending) ||
           problem_.moments[frame].closeness.arms_cm < clearance_cm;
  });
}

std::vector<bool> Draft::frames_where(const std::function<bool(int)>& test) const {
  std::vector<bool> chosen(frames_.size());
  for (int frame = 0; frame < count_of(chosen); ++frame)
    chosen[frame] = in_scope_[frame] && test(frame);
  return chosen;
}

std::vector<Span> Draft::spans_round(const std::vector<bool>& chosen, float seconds) const {
  const std::vector<bool> near = widened(problem_, chosen, problem_.frames_in(seconds));
  return spans_of(problem_, frames_where([&](int frame) { return near[frame] && free_[frame]; }));
}

std::vector<int> Draft::frames_of(Span span) const {
  std::vector<int> frames;
  frames.reserve(span.count);
  for (int index = 0; index < span.count; ++index)
    frames.push_back(*problem_.wrapped(span.first + index));
  return frames;
}

bool Draft::is_deeper(int frame, float share) const {
  const FixOptions& options = problem_.options;
  return std::ranges::any_of(both_sides, [&](Side side) {
    const Penetration& found = result_.after.frames[frame].arms[side];
    const bool may_move = options.arms[side] || (arm_of(found.b) && options.arms[other(side)]);
    return may_move && found.depth_cm > share * options.tolerance_cm;
  });
}

bool Draft::is_in_trunk(int frame, Side side) const {
  const Penetration& found = result_.after.frames[frame].arms[side];
  return problem_.options.arms[side] && found.depth_cm > problem_.options.tolerance_cm &&
         !arm_of(found.b) && found.held.empty() && found.obstacle.empty();
}

float Draft::jolt_cm(int frame) const {
  const SideMap<float> jolts =
      jolts_cm(problem_, frame, [&](int near) { return frames_[near].turn; });
  return std::max(std::ranges::max(jolts.values) - 1.25f * smooth_enough_cm, 0.0f);
}

SpanJob Draft::job_for(Span span, Start start) {
  SpanJob job{.span = span, .start = start};
  for (const int frame : frames_of(span)) {
    const float share = result_.after.frames[frame].between;
    if (share == 0) continue;
    // Moving the arm at its deepest would only move the trouble along, so the whole way is watched.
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

void Draft::adopt(Span span, const std::vector<FrameState>& solved) {
  if (problem_.cancelled()) return;
  std::vector<int> frames = frames_of(span);
  for (size_t index = 0; index < frames.size(); ++index) frames_[frames[index]] = solved[index];
  if (problem_.period > 0 && std::ranges::contains(frames, 0)) {
    frames_.back() = frames_.front();
    frames.push_back(problem_.period);
  }
  write_frames(frames);
}

void Draft::write_frames(const std::vector<int>& frames) {
  parallel_for(count_of(frames), [&](int i) {
    result_.clip.frames[frames[i]] =
        problem_.pose_at(problem_.moments[frames[i]], frames_[frames[i]].turn);
  });
  recheck(problem_.skins, result_.clip, frames, result_.after, problem_.surroundings);
}

FixResult Draft::finish() && {
  if (!problem_.cancelled()) {
    result_.workings = std::make_shared<const Workings>(problem_.clip, std::move(problem_.moments),
                                                        std::move(frames_), std::move(free_));
  }
  return std::move(result_);
}

}  // namespace elbowroom::fixing
