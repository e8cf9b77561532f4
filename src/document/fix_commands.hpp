#pragma once

#include "document/document.hpp"
#include "solve/fix/fix.hpp"

namespace elbowroom {

/// A fix of a scene's clip, and what it did.
struct SceneFix {
  std::shared_ptr<const Clip>
      motion;  ///< The clip that it belongs to; null for the scene's own keys.
  FixLayer layer;
  ClipCheck before;
  ClipCheck after;
  Clip fixed;
};

/// Fixes the scene's clip with the user's keys on it. Of an earlier fix, what lies outside the
/// options' range and arms stays.
SceneFix fix_scene(const Scene& scene, SkinPool& skins, const FixOptions& options,
                   Progress* progress = nullptr);

Command set_fix(const SceneFix& fix);

/// These act on the active clip's layer.
Command switch_fix(bool enabled);
Command set_fix_weight(float weight);
Command remove_fix();

Command set_clearance(float clearance_cm);
Command set_ignored(const IgnoredSkin& ignored);

}  // namespace elbowroom
