#pragma once

#include <vector>

#include "rig/body_parts.hpp"
#include "rig/clip.hpp"
#include "rig/humanoid.hpp"

namespace elbowroom {

/// What a fix adds to a clip, frame by frame. The clip itself is never changed.
struct Correction {
  int frame_count = 1;
  /// Each in its bone's own frame. Empty for a joint that never turns.
  JointMap<std::vector<quat>> turns;
  /// Added to the translation of the hips' bone. Empty if they never shift.
  std::vector<vec3> hips_shifts;

  /// What turns `original` into `fixed`.
  static Correction between(const Clip& original, const Clip& fixed, const Humanoid& body);

  [[nodiscard]] bool moves(Joint joint) const {
    return !turns[joint].empty() || (joint == Joint::Hips && !hips_shifts.empty());
  }

  /// Adds this share of one joint's correction to the clip's pose at a frame, which may be
  /// fractional.
  void apply(double frame, Joint joint, float weight, const Humanoid& body, Pose& pose) const;

  bool operator==(const Correction&) const = default;
};

}  // namespace elbowroom
