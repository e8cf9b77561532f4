#pragma once

#include "rig/character.hpp"

namespace elbowroom {

/// The few points of a character's feet that can touch the floor first.
class Soles {
 public:
  /// `character` must outlive it.
  explicit Soles(const Character& character);

  /// How far each foot is above the floor on which the T-pose stands, on a person of 1.75 m.
  [[nodiscard]] SideMap<float> heights_m(const ModelPose& model) const;
  [[nodiscard]] float lowest_m(const ModelPose& model) const;

 private:
  struct Point {
    vec3 rest;
    Influences influences;
  };
  [[nodiscard]] std::vector<Point> points_of(Joint joint) const;

  const Character* character_;
  SideMap<std::vector<Point>> points_;
  float floor_m_ = 0;
};

}  // namespace elbowroom
