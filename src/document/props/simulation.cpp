#include "document/props/simulation.hpp"

namespace elbowroom {

using physics::Motion;

std::vector<Rigid> Simulation::on(const Stage& stage, int frame) {
  const std::scoped_lock lock(mutex_);
  if (!world_) start(stage);
  const size_t first = static_cast<size_t>(frame) * prop_count_;
  while (placements_.size() < first + prop_count_) advance(stage);
  const auto found = std::span(placements_).subspan(first, prop_count_);
  return {found.begin(), found.end()};
}

void Simulation::start(const Stage& stage) {
  const Scene& scene = stage.scene();
  stage.evaluate(0, posed_);
  std::vector<PropWorld::Start> starts;
  for (const Prop& prop : scene.props.all()) {
    const Motion unheld = prop.is_dynamic ? Motion::Dynamic : Motion::Static;
    starts.push_back({placement_of(prop, scene.character().humanoid, posed_.model),
                      prop.holder ? Motion::Kinematic : unheld});
  }
  prop_count_ = scene.props.size();
  steps_to_a_frame_ =
      static_cast<int>(std::ceil(1 / (scene.fps() * physics::WorldSettings().step_s) - 1e-3));
  steps_to_a_frame_ = std::max(steps_to_a_frame_, 1);
  world_.emplace(stage, posed_.model, starts,
                 static_cast<float>(1 / (scene.fps() * steps_to_a_frame_)));
  record();
}

void Simulation::advance(const Stage& stage) {
  const Scene& scene = stage.scene();
  const size_t frame = placements_.size() / prop_count_;
  const double time_s = static_cast<double>(frame) / scene.fps();
  for (int index = 0; index < prop_count_; ++index) {
    const bool is_held = world_->world().body(index).motion == Motion::Kinematic;
    if (is_held && scene.props[index].is_loose_at(time_s))
      world_->world().set_motion(index, Motion::Dynamic);
  }
  stage.evaluate(time_s, posed_);
  world_->advance(stage, posed_.model, steps_to_a_frame_);
  record();
}

void Simulation::record() {
  for (int index = 0; index < prop_count_; ++index)
    placements_.push_back(world_->world().body(index).frame);
}

}  // namespace elbowroom
