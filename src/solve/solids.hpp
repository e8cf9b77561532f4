#pragma once

#include "solve/limb_link.hpp"
#include "solve/surroundings.hpp"

namespace elbowroom {

/// These stand where an index into `Surroundings::obstacles` would.
inline constexpr int no_obstacle = -1;
inline constexpr int floor_obstacle = -2;

inline const Surroundings no_surroundings;

/// A prop's name, or "Floor". Empty for `no_obstacle`.
std::string obstacle_name(const Surroundings& surroundings, int obstacle);

/// One shape of an obstacle, or the floor, in model space.
struct Solid {
  int obstacle = no_obstacle;
  Convex shape;
  Joint holder = Joint::Hips;  ///< The hips too where nothing holds it.
  bool is_held = false;

  /// The arm that carries it, if one does.
  [[nodiscard]] std::optional<Side> arm() const { return arm_of(holder); }
  /// For one that an arm carries.
  [[nodiscard]] Link link() const { return link_of(holder); }
};

/// A box whose top is the floor, as far as this character can reach.
Convex floor_under(const Humanoid& body, const ModelPose& model);

/// The surroundings at one time. What has been let go of by then is no part of them.
struct SurroundingsAt {
  const Surroundings* all = &no_surroundings;
  double time_s = 0;

  [[nodiscard]] bool empty() const { return !all->has_floor && all->obstacles.empty(); }

  /// Calls `visit` with each `Solid`, and allocates nothing.
  template <class Visit>
  void for_each(const Humanoid& body, const ModelPose& model, Visit visit) const {
    if (all->has_floor) visit(Solid{floor_obstacle, floor_under(body, model)});
    for (int index = 0; index < count_of(all->obstacles); ++index) {
      const Obstacle& obstacle = all->obstacles[index];
      if (time_s > obstacle.until_s + 1e-4) continue;
      const Rigid frame = obstacle.holder ? holder_frame(body, model, *obstacle.holder) : Rigid();
      const Joint holder = body.nearest_to(obstacle.holder.value_or(Joint::Hips));
      for (const Convex& shape : obstacle.shapes)
        visit(Solid{index, shape.placed(frame), holder, obstacle.holder.has_value()});
    }
  }

  [[nodiscard]] std::vector<Solid> solids(const Humanoid& body, const ModelPose& model) const;
};

/// Points all over a shape's surface, about `spacing_m` apart unless that would be too many.
std::vector<vec3> surface_points(const Convex& shape, float spacing_m);

}  // namespace elbowroom
