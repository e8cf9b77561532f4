#pragma once

#include "base/progress.hpp"
#include "document/document.hpp"

namespace elbowroom {

class SkinPool;

/// Works out the few keys on the arms that keep them out of the skin as the scene's fix does, and
/// near to where it has them. The scene must have a fix that is on. The command puts them in its
/// place, and does nothing if the keys or the fix have changed since.
Command turn_fix_into_keys(const Scene& scene, SkinPool& skins, Progress* progress = nullptr);

}  // namespace elbowroom
