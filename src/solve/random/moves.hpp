#pragma once

#include "rig/body_pose.hpp"
#include "solve/random/dice.hpp"
#include "solve/random/options.hpp"

// What a dancer might do with each part of the body, whatever the limits and the body's shape.
// Angles thrown one by one would look like a fall, so each is a variation on a known position.
namespace elbowroom {

/// The hips and both legs, but for the feet, which follow the floor.
BodyPose random_stance(Dice& dice, const RandomOptions& options, bool symmetric);

/// The spine and head. They lean against `hips`, to keep the balance.
BodyPose random_bearing(Dice& dice, AngleGrid grid, quat hips, bool symmetric);

/// From the left clavicle to the wrist.
BodyPose random_left_arm(Dice& dice, AngleGrid grid);

BodyPose random_left_fingers(Dice& dice, AngleGrid grid, bool wrist_is_bent);

}  // namespace elbowroom
