#include <algorithm>

#include "document/props/simulation.hpp"

namespace elbowroom {

std::vector<Rigid> Stage::place_props(double time_s, const ModelPose& model) const {
  const std::vector<Prop>& props = scene_.props.all();
  std::vector<Rigid> placements;
  placements.reserve(props.size());
  for (const Prop& prop : props)
    placements.push_back(placement_of(prop, character().humanoid, model));
  if (std::ranges::none_of(props, [&](const Prop& prop) { return prop.is_loose_at(time_s); }))
    return placements;

  const auto [frame, share] = split_frame(time_s * scene_.fps(), scene_.timeline_frames());
  const std::vector<Rigid> before = simulation_->on(*this, frame);
  const std::vector<Rigid> after = share > 0 ? simulation_->on(*this, frame + 1) : before;
  for (size_t i = 0; i < props.size(); ++i) {
    if (props[i].is_loose_at(time_s)) placements[i] = blend(before[i], after[i], share);
  }
  return placements;
}

std::vector<PropMotion> Stage::bake_props(const Clip& shown) const {
  std::vector<PropMotion> motions;
  motions.reserve(scene_.props.size());
  for (int index = 0; index < scene_.props.size(); ++index)
    motions.push_back({scene_.props.look(index)});
  for (int frame = 0; frame < shown.frame_count() && !motions.empty(); ++frame) {
    const std::vector<Rigid> placements =
        place_props(shown.time_of(frame), to_model(character().skeleton, shown.frames[frame]));
    for (size_t i = 0; i < motions.size(); ++i) motions[i].frames.push_back(placements[i]);
  }
  for (PropMotion& motion : motions) {
    if (std::ranges::adjacent_find(motion.frames, std::not_equal_to()) == motion.frames.end())
      motion.frames.resize(1);
  }
  return motions;
}

}  // namespace elbowroom
