#pragma once

#include <optional>

#include "geometry/vector.hpp"
#include "solve/fix/options.hpp"

namespace elbowroom {

struct CameraPlace {
  vec3 target{0, 1, 0};
  float distance = 4;
  float yaw_deg = 28;
  float pitch_deg = 9;
  bool orthographic = false;

  bool operator==(const CameraPlace&) const = default;
};

inline constexpr float slowest_speed = 0.1f;
inline constexpr float fastest_speed = 4;

/// How the timeline is set up.
struct TimelineView {
  /// Playback loops in it, a fix keeps to it, and so does an edit of a clip.
  std::optional<FrameRange> range;
  /// The frames at its left and right edges. With none, it shows them all.
  std::optional<vec2> visible;
  float speed = 1;
  bool shows_beats = false;
  bool snaps_to_beats = true;  ///< While they are shown.

  bool operator==(const TimelineView&) const = default;
};

/// Where the user was. A project keeps it, but changing it is no edit.
struct View {
  std::optional<CameraPlace> camera;
  int frame = 0;
  TimelineView timeline;

  bool operator==(const View&) const = default;
};

}  // namespace elbowroom
