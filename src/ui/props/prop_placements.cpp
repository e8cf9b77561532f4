#include "ui/props/prop_placements.hpp"

#include "document/props/prop_world.hpp"

namespace elbowroom::ui {

void PropPlacements::update(const Document& document, double time_s, const ModelPose& shown) {
  const PropSet& props = document.scene().props;
  if (!document.in_gesture() || time_s == 0 || count_of(placements_) != props.size()) {
    placements_ = document.stage().place_props(time_s, shown);
    return;
  }
  for (int index = 0; index < props.size(); ++index) {
    if (props[index].is_loose_at(time_s)) continue;
    placements_[index] = placement_of(props[index], document.scene().character().humanoid, shown);
  }
}

}  // namespace elbowroom::ui
