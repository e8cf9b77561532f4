#pragma once

#include <functional>
#include <vector>

#include "solve/fix/arm_model.hpp"
#include "solve/fix/fix.hpp"

namespace elbowroom::fixing {

/// Overlaps from this share of the tolerance up are mended, so that none is left on the brink.
inline constexpr float worth_mending = 0.3f;

/// How close the arms were to things in the original clip, in centimetres.
struct Closeness {
  float hands_cm = infinity;  ///< To each other.
  float arms_cm = infinity;   ///< Any part of an arm to the trunk or an obstacle.
  SideMap<float> resting_cm = SideMap<float>::filled(infinity);  ///< Each hand to the trunk.
};

/// The original clip at one time: a frame, or a share of the way to the next.
struct Moment {
  int frame = 0;
  float share = 0;
  SideMap<ArmRest> arms;
  SideMap<std::array<vec3, marker_count>> markers;
  quat facing{no_rotation};  ///< The trunk's turn from the T-pose.
  vec3 spine_cm{0};
  vec3 face_cm{0};
  SideMap<vec3> knees_cm;
  Closeness closeness;
  bool is_measured = false;  ///< Whether `closeness` and `is_sunk` are filled in.
  SideMap<bool> is_sunk;     ///< In the trunk, past the tolerance.
};

/// What has been solved for one frame.
struct FrameState {
  Turn turn;
  /// A factor on the cost of acceleration, which grows where the fix adds a jolt.
  SideMap<float> smoothing = SideMap<float>::filled(1);
};

/// What stays the same all through a fix.
struct Problem {
  SkinPool& skins;
  const PoseSpace& space;
  const LimitTable& limits;
  const Clip& clip;
  const Surroundings& surroundings;
  FixOptions options;
  Progress* progress;
  /// In a looping clip, the number of frames after which it repeats; otherwise 0.
  int period = 0;
  double start_s = 0;           ///< Of the clip, among the surroundings.
  std::vector<Moment> moments;  ///< One for each frame.

  [[nodiscard]] bool cancelled() const { return progress && progress->cancelled; }
  [[nodiscard]] Moment moment_at(int frame, float share) const;
  [[nodiscard]] double time_of(const Moment& moment) const {
    return clip.time_of(moment.frame) + moment.share / clip.fps;
  }
  [[nodiscard]] Pose pose_at(const Moment& moment, const Turn& turn) const;

  /// The frame that an index before the start or past the end stands for, if any.
  [[nodiscard]] std::optional<int> wrapped(int index) const {
    if (period > 0) return (index % period + period) % period;
    return index >= 0 && index < clip.frame_count() ? std::optional(index) : std::nullopt;
  }
  [[nodiscard]] int distinct_frames() const { return period > 0 ? period : clip.frame_count(); }
  /// Against 30 frames a second, for which the weights are set.
  [[nodiscard]] float frame_rate() const { return static_cast<float>(clip.fps / 30); }
  [[nodiscard]] int frames_in(float seconds) const {
    return std::max(static_cast<int>(seconds * clip.fps), 1);
  }
};

/// Frames that are solved together, while those around them stay as they are. In a looping clip
/// it may run over the end, or be the whole ring.
struct Span {
  int first = 0;
  int count = 0;
};

/// The runs of frames for which `chosen` is set. Runs too close to be independent are joined.
std::vector<Span> spans_of(const Problem& problem, const std::vector<bool>& chosen);

/// `chosen`, and every frame within `reach` of one that is.
std::vector<bool> widened(const Problem& problem, const std::vector<bool>& chosen, int reach);

/// Added acceleration up to this, in centimetres per frame² at 30 frames a second, isn't seen.
inline constexpr float smooth_enough_cm = 1.2f;

/// The most acceleration that the turns of a frame and its neighbours add to each arm's markers.
SideMap<float> jolts_cm(const Problem& problem, int frame, const std::function<Turn(int)>& turn_of);

/// The furthest that a marker moves from one moment to another against anything that it could hit.
float travel_cm(const Problem& problem, const Moment& from, const Moment& to);

/// The period of a clip whose last frame repeats its first; otherwise 0.
int loop_period(const Clip& clip, const Humanoid& body);

}  // namespace elbowroom::fixing
