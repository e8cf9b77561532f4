#pragma once

#include <deque>

#include "solve/fix/span_solver.hpp"

namespace elbowroom::fixing {

/// An arm may start to move this long before it would clip. Frames further from trouble don't move.
inline constexpr float anticipation_s = 0.47f;

/// What a fix leaves for the next.
struct Workings {
  Clip original;
  std::vector<Moment> moments;
  std::vector<FrameState> frames;
  std::vector<bool> free;
};

/// A fix under way: the turns so far, the clip that they give, and its check.
class Draft {
 public:
  /// Starts from the clip as it came.
  explicit Draft(Problem problem);
  /// Starts from a fix of the same clip before the `changed` frames did. Only those near them move.
  Draft(Problem problem, const FixResult& earlier, const std::vector<int>& changed);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const std::vector<FrameState>& frames() const { return frames_; }
  [[nodiscard]] const ClipCheck& before() const { return result_.before; }
  [[nodiscard]] const ClipCheck& after() const { return result_.after; }
  /// The spans that have yet to be solved at all.
  [[nodiscard]] const std::vector<Span>& unsolved() const { return unsolved_; }

  /// Of the frames that this fix is for.
  [[nodiscard]] std::vector<bool> frames_where(const std::function<bool(int)>& test) const;
  /// The frames within `seconds` of the chosen ones, as far as they may move.
  [[nodiscard]] std::vector<Span> spans_round(const std::vector<bool>& chosen, float seconds) const;
  [[nodiscard]] std::vector<int> frames_of(Span span) const;

  /// Whether an arm that may move is now deeper than this share of the tolerance.
  [[nodiscard]] bool is_deeper(int frame, float share) const;
  [[nodiscard]] bool is_in_trunk(int frame, Side side) const;
  /// How much more acceleration than can pass unseen the fix now adds.
  [[nodiscard]] float jolt_cm(int frame) const;

  /// From here on, frames far from an edit may move too.
  void take_in_whole_range();
  SpanJob job_for(Span span, Start start);
  /// Takes these as the span's turns, and checks them.
  void adopt(Span span, const std::vector<FrameState>& solved);

  FixResult finish() &&;

 private:
  void find_free_frames();
  void write_frames(const std::vector<int>& frames);

  Problem problem_;
  std::vector<FrameState> frames_;
  std::vector<bool> in_scope_;
  std::vector<bool> free_;  ///< The frames that may move.
  std::vector<Span> unsolved_;
  std::deque<Moment> between_;
  FixResult result_;
};

/// Fades the fix round any frame that it has made worse: by degrees, then wholly.
void undo_harm(Draft& draft);

}  // namespace elbowroom::fixing
