#pragma once

#include <vector>

#include "solve/fix/contacts.hpp"

namespace elbowroom::fixing {

enum class Start : uint8_t {
  FromTheClip,
  AsItIs,
  AfterAnEdit,  ///< From the turns that suited the clip before it changed.
  OnePose,      ///< From the clip, in a hurry.
};

struct SpanJob {
  Span span;
  Start start = Start::FromTheClip;
  /// Moments between frames at which an arm is known to pass through something.
  std::vector<const Moment*> between;
  /// Arms that first leave the trunk whole, and are then let back until they touch it.
  Exits exits;
  /// Whether the solution's cost is wanted, which takes another look at the skin.
  bool is_compared = false;
  /// How much of the whole fix's progress this is.
  float progress_share = 0;
};

struct SpanSolution {
  std::vector<FrameState> frames;
  double cost = 0;
};

/// Alternates between looking at the skin and solving for the turns, with ever stiffer contacts.
SpanSolution solve_span(const Problem& problem, const SpanJob& job,
                        const std::vector<FrameState>& all_frames);

}  // namespace elbowroom::fixing
