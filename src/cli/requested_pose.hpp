#pragma once

#include "cli/inputs.hpp"

namespace elbowroom::cli {

using SetAngles = JointMap<std::optional<vec3>>;

/// The scene's motion, as `--set`, `--raw` and `--no-collision` ask for it.
struct RequestedMotion {
  Stage stage;
  SetAngles set_deg;  ///< Inside the limits, unless `last` skips them.
  Step last = Step::Collision;

  [[nodiscard]] Frame at(double time_s) const;
};
Result<RequestedMotion> requested_motion(const Arguments& arguments, const ImportOptions& options);

/// Its pose at `--time`.
struct RequestedPose {
  Stage stage;
  Frame frame;
  JointMap<vec3> angles_deg;
};
Result<RequestedPose> requested_pose(const Arguments& arguments, const ImportOptions& options);

}  // namespace elbowroom::cli
