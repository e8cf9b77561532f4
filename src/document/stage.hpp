#pragma once

#include "document/scene.hpp"

namespace elbowroom {

/// A scene at one time.
struct Frame {
  Pose pose;
  ModelPose model;
  PassResult collision;
};

/// How far along the way from time to pose to go.
enum class Step : uint8_t {
  Clip,       ///< The clip as it came.
  Limits,     ///< With the user's edits, inside the limits.
  Collision,  ///< After the fix if one is on, or else the live pass: what the viewport shows.
};

/// A scene made ready to evaluate. This is the one way from time to pose, for the viewport, the
/// command line and export alike. No frame depends on those evaluated before it.
class Stage {
 public:
  explicit Stage(Scene scene);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Character& character() const { return scene_.character(); }
  [[nodiscard]] const PoseSpace& space() const { return space_; }
  [[nodiscard]] const ColliderSet& colliders() const { return colliders_; }

  /// Allocates nothing once `frame` has been used. Contacts are found at every step.
  void evaluate(double time_s, Frame& frame, Step last = Step::Collision,
                SideMap<bool> locked = {}) const;
  [[nodiscard]] Frame at(double time_s, Step last = Step::Collision) const;

  /// Finds the contacts of `frame.pose` and, if `push`, runs the live pass on it.
  void collide(Frame& frame, bool push, SideMap<bool> locked = {}) const;

  /// Every frame, as a clip.
  [[nodiscard]] Clip bake(Step last = Step::Collision) const;

 private:
  void apply_edits_and_limits(Pose& pose) const;
  void apply_fix(const FixLayer& fix, double time_s, Pose& pose) const;

  Scene scene_;
  PoseSpace space_;
  ColliderSet colliders_;
};

}  // namespace elbowroom
