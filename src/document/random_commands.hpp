#pragma once

#include "base/progress.hpp"
#include "document/document.hpp"
#include "document/pose_edit.hpp"
#include "solve/random/options.hpp"

// Both search for poses that are legal and clear, which takes a while, and give the command that
// puts them in. With a `skin`, the arms are clear of that too.
namespace elbowroom {

struct SkinModel;

inline constexpr int most_routine_poses = 1000;

Result<Command> random_pose(const Scene& scene, const SkinModel* skin, const RandomOptions& options,
                            const Keying& keying);

/// Keys a pose on each beat of the scene's music, from `start_s` on, in the place of the keys that
/// the chosen parts have there. A routine of the whole body sets the clip aside, if there is one.
Result<Command> random_routine(const Scene& scene, const SkinModel* skin,
                               const RandomOptions& options, int poses, double start_s,
                               Progress* progress = nullptr);

}  // namespace elbowroom
