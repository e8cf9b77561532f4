#pragma once

#include <map>

#include "render/renderer.hpp"
#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// Shows the frames round the present one. It evaluates each only once, until the scene changes.
class MotionAids {
 public:
  /// What has moved since the key before, and will by the next. With no key there, since and by a
  /// fifth of a second.
  const std::vector<Veil>& onion_skins(const Workspace& workspace);

  /// The hands' paths over the range, or for a second to either side, with a dot for each frame.
  void draw_trails(const Workspace& workspace, const Projection& projection);

 private:
  void forget_if_changed(const Workspace& workspace);
  const SideMap<vec3>& hands_on(const Workspace& workspace, int frame);

  std::optional<uint64_t> revision_;
  std::map<int, SideMap<vec3>> hands_;
  std::optional<int> skins_frame_;
  std::vector<Veil> skins_;
  Frame scratch_;
};

}  // namespace elbowroom::ui
