#pragma once

#include "rig/character.hpp"

namespace elbowroom {

/// The joint that moves the skin where `ray` first meets it. Never a tip.
std::optional<Joint> joint_under(const Ray& ray, const Character& character,
                                 const ModelPose& model);

}  // namespace elbowroom
