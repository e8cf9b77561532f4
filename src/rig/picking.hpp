#pragma once

#include "rig/character.hpp"

namespace elbowroom {

/// The bone that moves the skin where `ray` first meets it.
std::optional<int> bone_under(const Ray& ray, const Character& character, const ModelPose& model);
/// Its joint, which is never a tip.
std::optional<Joint> joint_under(const Ray& ray, const Character& character,
                                 const ModelPose& model);

}  // namespace elbowroom
