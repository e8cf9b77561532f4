#pragma once

#include <optional>

#include "rig/character.hpp"

namespace elbowroom {

/// Long axes that the user has set, each in its bone's own frame.
using TwistAxes = JointMap<std::optional<vec3>>;

/// Reads and writes a rig's joints as rotations from the T-pose in a frame whose +Y runs along the
/// bone, so that the same rotation gives the same pose on every rig.
class PoseSpace {
 public:
  /// `character` must outlive it.
  explicit PoseSpace(const Character& character, const TwistAxes& twist_axes = {});

  [[nodiscard]] const Character& character() const { return *character_; }
  [[nodiscard]] const Humanoid& humanoid() const { return character_->humanoid; }

  [[nodiscard]] quat rotation(const Pose& pose, Joint joint) const;
  void set_rotation(Pose& pose, Joint joint, quat rotation) const;

  /// The joint's frame in model space.
  [[nodiscard]] quat frame(const ModelPose& model, Joint joint) const;
  /// Where that frame would be with no rotation: `frame = base_frame · rotation`.
  [[nodiscard]] quat base_frame(const ModelPose& model, Joint joint) const;

 private:
  const Character* character_;
  JointMap<quat> frame_in_bone_;
  JointMap<quat> base_in_parent_;
};

}  // namespace elbowroom
