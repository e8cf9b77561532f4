#include "solve/fix/arm_model.hpp"

#include "geometry/rotation.hpp"

namespace elbowroom::fixing {
namespace {

constexpr int elbow_link = static_cast<int>(Link::Fore);

/// How exp(w) turns as w changes along `change`: the left Jacobian of the rotation group,
///   J(w) = I + (1 − cos θ)/θ² · [w]× + (θ − sin θ)/θ³ · [w]×²,
/// with both factors as series, which are good to 0.1% up to θ = 2.
vec3 turn_rate(vec3 w, vec3 change) {
  const float square = length_squared(w);
  const vec3 across = cross(w, change);
  return change + across * (0.5f - square / 24 + square * square / 720) +
         cross(w, across) * (1.0f / 6 - square / 120 + square * square / 5040);
}

}  // namespace

Turn mix(const Turn& from, const Turn& to, float share) {
  Turn mixed;
  for (const Side side : both_sides) {
    for (int i = 0; i < arm_unknowns; ++i)
      mixed[side][i] = glm::mix(from[side][i], to[side][i], share);
  }
  return mixed;
}

ArmRest read_arm(const PoseSpace& space, const LimitTable& limits, const SkinModel& skin, Side side,
                 const Pose& pose, const ModelPose& model) {
  const Humanoid& body = space.humanoid();
  ArmRest rest{.has_clavicle = body.has(joint_of(side, Link::Clavicle))};
  Rigid parent;
  for (int link = 0; link < link_count; ++link) {
    const Joint joint = rest.joints[link] = joint_of(side, static_cast<Link>(link));
    rest.rotations[link] = no_rotation;
    if (!body.has(joint)) continue;
    const vec3 position = body.position(model, joint) * skin.cm_per_m;
    rest.bases[link] = {parent.to_local(position),
                        conjugate(parent.rotation) * space.base_frame(model, joint)};
    rest.rotations[link] = space.rotation(pose, joint);
    rest.limits[link] = widened_to(joint, limits[joint], rest.rotations[link]);
    parent = {position, space.frame(model, joint)};
  }
  const mat4& hand = model[body.bones[rest.joints.back()]].matrix;
  rest.hand_middle =
      parent.to_local(transform_point(hand, skin.points[side].hand_middle_bone) * skin.cm_per_m);
  return rest;
}

TurnedArm::TurnedArm(const ArmRest& rest, const ArmTurn& turn) {
  const std::array<vec3, link_count> vectors{vec3(turn[0], 0, turn[1]),
                                             vec3(turn[2], turn[3], turn[4]), vec3(0, 0, turn[5]),
                                             vec3(turn[6], turn[7], turn[8])};
  constexpr std::array<vec3, arm_unknowns> changes{x_axis, z_axis, x_axis, y_axis, z_axis,
                                                   z_axis, x_axis, y_axis, z_axis};
  Rigid parent;
  int unknown = 0;
  for (int link = 0; link < link_count; ++link) {
    const quat base = parent.rotation * rest.bases[link].rotation;
    const quat added = from_rotation_vector(vectors[link]);
    // The elbow turns about the forearm's own Z, which changes only its bend.
    rotations_[link] =
        link == elbow_link ? rest.rotations[link] * added : added * rest.rotations[link];
    parent = frames_[link] = {parent.to_model(rest.bases[link].position), base * rotations_[link]};
    for (; unknown < unknowns_through[link]; ++unknown) {
      axes_[unknown] = link == elbow_link ? parent.rotation * z_axis
                                          : base * turn_rate(vectors[link], changes[unknown]);
      pivots_[unknown] = parent.position;
    }
  }
  if (!rest.has_clavicle) axes_[0] = axes_[1] = vec3(0);
  markers_ = {frame(Link::Fore).position, parent.position, parent.to_model(rest.hand_middle)};
}

void write_arm(const PoseSpace& space, const ArmRest& rest, const ArmTurn& turn, Pose& pose) {
  if (turn == ArmTurn{}) return;
  const TurnedArm arm(rest, turn);
  for (int link = rest.has_clavicle ? 0 : 1; link < link_count; ++link) {
    const Joint joint = rest.joints[link];
    space.set_rotation(pose, joint, limit_rotation(joint, rest.limits[link], arm.rotation(link)));
  }
}

}  // namespace elbowroom::fixing
