#pragma once

#include "rig/pose_space.hpp"
#include "solve/fix/options.hpp"
#include "solve/limits.hpp"
#include "solve/skin/check.hpp"

namespace elbowroom {

namespace fixing {
struct Workings;
}

struct FixResult {
  Clip clip;
  ClipCheck before;
  ClipCheck after;
  std::shared_ptr<const fixing::Workings> workings;
};

/// Moves the arms and what they hold out of the skin and the surroundings over a whole clip at
/// once, as little and as smoothly as it can. The clip never ends up clipping deeper than it did.
/// The result is the same on any number of threads. If cancelled, it is incomplete.
///
/// `earlier` may be a fix with the same arguments but for the clip. If a few frames differ, and not
/// none, only those and their neighbours are solved again.
FixResult fix_clip(SkinPool& skins, const PoseSpace& space, const LimitTable& limits,
                   const Clip& clip, const FixOptions& options = {}, Progress* progress = nullptr,
                   const Surroundings& surroundings = no_surroundings,
                   const FixResult* earlier = nullptr);

}  // namespace elbowroom
