#pragma once

#include "rig/body_pose.hpp"

namespace elbowroom {

struct NamedPose {
  std::string name;
  BodyPose pose;

  bool operator==(const NamedPose&) const = default;
};

/// What the pose library has from the start: whole poses, and then shapes for both hands.
const std::vector<NamedPose>& builtin_poses();

}  // namespace elbowroom
