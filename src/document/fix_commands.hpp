#pragma once

#include "document/document.hpp"
#include "document/scene_contacts.hpp"
#include "solve/fix/fix.hpp"

namespace elbowroom {

/// A fix of a scene's clip, and what it did.
struct SceneFix : FixResult {
  Scene scene;  ///< As it was before.
  FixOptions options;
  ContactOptions contact_options;
  FixLayer layer;
};

/// Fixes the scene's clip with the user's keys on it. Of an earlier fix, what lies outside the
/// options' range and parts stays. If only a few frames have changed since `last`, it is quick.
SceneFix fix_scene(const Scene& scene, SkinPool& skins, const FixOptions& options,
                   const ContactOptions& contact_options = {}, Progress* progress = nullptr,
                   const SceneFix* last = nullptr);

Command set_fix(const SceneFix& fix);

/// These act on the active clip's layer.
Command switch_fix(bool enabled);
Command set_fix_weight(float weight);
Command remove_fix();

Command set_clearance(float clearance_cm);
Command set_ignored(const IgnoredSkin& ignored);

}  // namespace elbowroom
