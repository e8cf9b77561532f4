#include "rig/humanoid.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "geometry/aabb.hpp"
#include "geometry/rotation.hpp"
#include "rig/skinning.hpp"

namespace elbowroom {
namespace {

/// A limb whose bones all lie this near to the T-pose's lines already rests in it.
constexpr float t_pose_tolerance_deg = 4;
/// Knuckles slope, so only a clear roll of the palm is corrected.
constexpr float palm_tolerance_deg = 25;

std::vector<std::optional<Joint>> find_owners(const Skeleton& skeleton, const BoneMap& bones) {
  std::vector<std::optional<Joint>> owners(skeleton.size());
  for (const Joint joint : all_joints) {
    if (bones[joint] != no_bone) owners[bones[joint]] = joint;
  }
  for (int bone = 0; bone < skeleton.size(); ++bone) {
    const int parent = skeleton.parents[bone];
    if (!owners[bone] && parent != no_bone) owners[bone] = owners[parent];
  }
  return owners;
}

float measure_scale(const Humanoid& body, const ModelPose& model) {
  using enum Joint;
  const auto span = [&](Joint a, Joint b) {
    return distance(body.position(model, a), body.position(model, b));
  };
  const Joint neck = body.has(Neck) ? Neck : Head;
  return (span(Head, neck) + span(neck, Hips) + span(LeftUpLeg, LeftLeg) +
          span(LeftLeg, LeftFoot)) /
         1.4f;
}

/// The bone that marks where this joint's bone ends, or `no_bone`.
int far_end(const Skeleton& skeleton, const Humanoid& body, Joint joint) {
  for (auto next = next_after(joint); next; next = next_after(*next)) {
    if (body.has(*next)) return body.bones[*next];
  }
  if (on(Side::Left, joint) == Joint::LeftHand) {
    for (const Joint finger : {Joint::LeftHandIndex1, Joint::LeftHandRing1}) {
      const Joint own = joint == Joint::LeftHand ? finger : mirrored(finger);
      if (body.has(own)) return body.bones[own];
    }
  }
  // An end bone under another name. One that leads on is a jaw or a ponytail.
  const std::vector<int> children = skeleton.children(body.bones[joint]);
  const bool has_end_bone = children.size() == 1 && body.owners[children[0]] == joint &&
                            lowered(skeleton.names[children[0]]).ends_with("end");
  return has_end_bone ? children[0] : no_bone;
}

vec3 find_long_axis(const Skeleton& skeleton, const Humanoid& body, const ModelPose& rest,
                    Joint joint) {
  const quat to_bone = conjugate(body.rotation(rest, joint));
  if (const int end = far_end(skeleton, body, joint); end != no_bone) {
    const vec3 along = rest[end].position() - body.position(rest, joint);
    if (length(along) > 1e-3f * body.scale) return to_bone * normalize(along);
  }
  const std::optional<Joint> parent = mapped_parent(body.bones, joint);
  if (!parent || !arm_of(joint)) return to_bone * (standard_frame(joint) * y_axis);
  // Rigs keep to one axis along a limb; failing that, the limb goes straight on.
  const vec3 straight_on = to_bone * (body.rotation(rest, *parent) * body.long_axes[*parent]);
  return dot(straight_on, body.long_axes[*parent]) > 0.5f ? body.long_axes[*parent] : straight_on;
}

/// Bends a rest pose into the T-pose.
class TPoser {
 public:
  TPoser(const Skeleton& skeleton, Humanoid& body) : skeleton_(skeleton), body_(body) {
    body_.reference = skeleton.rest;
    to_model(skeleton_, body_.reference, body_.reference_model);
  }

  void straighten_arm(Side side) {
    using enum Joint;
    straighten({on(side, LeftArm), on(side, LeftForeArm), on(side, LeftHand)});
    turn_palm_down(side);
    for (const Joint base :
         {LeftHandThumb1, LeftHandIndex1, LeftHandMiddle1, LeftHandRing1, LeftHandPinky1}) {
      std::vector<Joint> finger;
      for (auto joint = std::optional(on(side, base)); joint; joint = next_after(*joint)) {
        if (body_.can_turn(*joint)) finger.push_back(*joint);
      }
      straighten(finger);
    }
  }

  /// Takes out the spread of a leg. Its bend at the knee is the body's shape, and stays.
  void close_leg(Side side) {
    const Joint thigh = on(side, Joint::LeftUpLeg);
    const Joint foot = on(side, Joint::LeftFoot);
    const vec3 leg = body_.reference_position(foot) - body_.reference_position(thigh);
    const float spread = angle_about(z_axis, leg, -y_axis);
    if (std::abs(glm::degrees(spread)) <= t_pose_tolerance_deg) return;
    turn(thigh, angleAxis(spread, z_axis));
    turn(foot, angleAxis(-spread, z_axis));
  }

 private:
  [[nodiscard]] vec3 direction(Joint joint) const {
    return body_.rotation(body_.reference_model, joint) * body_.long_axes[joint];
  }

  void turn(Joint joint, quat turn_model) {
    const int bone = body_.bones[joint];
    const quat parent = parent_placement(skeleton_, body_.reference_model, bone).rotation;
    quat& local = body_.reference[bone].rotation;
    local = normalize(conjugate(parent) * turn_model * parent * local);
    to_model(skeleton_, body_.reference, body_.reference_model);
  }

  void straighten(const std::vector<Joint>& limb) {
    const auto wanted = [](Joint joint) { return standard_frame(joint) * y_axis; };
    const bool rests_in_t_pose = std::ranges::all_of(limb, [&](Joint joint) {
      return angle_between_deg(direction(joint), wanted(joint)) <= t_pose_tolerance_deg;
    });
    if (rests_in_t_pose) return;
    for (const Joint joint : limb) turn(joint, shortest_arc(direction(joint), wanted(joint)));
  }

  void turn_palm_down(Side side) {
    const Joint index = on(side, Joint::LeftHandIndex1);
    const Joint pinky = on(side, Joint::LeftHandPinky1);
    if (!body_.has(index) || !body_.has(pinky)) return;
    const vec3 knuckles = body_.reference_position(index) - body_.reference_position(pinky);
    const float roll = angle_about(x_axis, knuckles, z_axis);
    if (std::abs(glm::degrees(roll)) > palm_tolerance_deg) {
      turn(on(side, Joint::LeftHand), angleAxis(roll, x_axis));
    }
  }

  const Skeleton& skeleton_;
  Humanoid& body_;
};

/// The bounds of the T-pose, from the soles up: a tail or a hem may hang lower.
Aabb standing_bounds(const Skeleton& skeleton, const Humanoid& body, std::span<const Mesh> meshes) {
  Aabb bounds;
  float sole = infinity;
  const auto add = [&](vec3 point, int bone) {
    const std::optional<Joint> owner = body.owners[bone];
    if (!owner) return;
    bounds.add(point);
    if (on(Side::Left, *owner) >= Joint::LeftUpLeg) sole = std::min(sole, point.y);
  };
  const Palette palette = palette_of(body.reference_model, inverse_rest_matrices(skeleton));
  for (const Mesh& mesh : meshes) {
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
      add(skinned(mesh.positions[i], mesh.influences[i], palette), mesh.influences[i].bones[0]);
    }
  }
  const float ankle = body.reference_position(Joint::LeftFoot).y;
  if (sole > ankle + 0.1f * body.scale) {
    for (int bone = 0; bone < skeleton.size(); ++bone) {
      add(body.reference_model[bone].position(), bone);
    }
    // With no skin on the feet, a skeleton that stands just above the floor is taken to be on it.
    if (sole > 0 && sole < 0.12f * body.scale) sole = 0;
  }
  bounds.min.y = sole;
  return bounds;
}

void stand_at_origin(const Skeleton& skeleton, std::span<const Mesh> meshes, Humanoid& body) {
  const Aabb bounds = standing_bounds(skeleton, body, meshes);
  body.height_m = bounds.size().y;
  vec3 hips = body.reference_position(Joint::Hips);
  if (std::abs(bounds.min.y) > 0.005f * body.scale) hips.y -= bounds.min.y;
  if (length(flattened(hips, y_axis)) > 0.1f * body.scale) hips *= y_axis;
  move_bone(skeleton, body.reference_model, body.bones[Joint::Hips], hips, body.reference);
  to_model(skeleton, body.reference, body.reference_model);
}

}  // namespace

Result<Humanoid> make_humanoid(const Skeleton& skeleton, std::span<const Mesh> meshes) {
  Humanoid body{.bones = map_bones(skeleton)};
  if (const auto missing = missing_joints(body.bones); !missing.empty()) {
    return fail("its skeleton is not a Mixamo humanoid: it has no {}", joined(missing));
  }
  body.owners = find_owners(skeleton, body.bones);
  const ModelPose rest = to_model(skeleton, skeleton.rest);
  body.scale = measure_scale(body, rest);
  if (!(body.scale > 1e-6f && body.scale < 1e6f)) return fail("its skeleton has no usable size");
  for (const Joint joint : all_joints) {
    if (body.has(joint)) body.long_axes[joint] = find_long_axis(skeleton, body, rest, joint);
  }

  TPoser poser(skeleton, body);
  for (const Side side : both_sides) {
    poser.straighten_arm(side);
    poser.close_leg(side);
  }
  stand_at_origin(skeleton, meshes, body);
  return body;
}

quat upright_turn(const BoneMap& bones, const ModelPose& model) {
  const auto at = [&](Joint joint) { return model[bones[joint]].position(); };
  const vec3 up = direction_or(at(Joint::Head) - at(Joint::Hips), y_axis);
  const vec3 left = direction_or(flattened(at(Joint::LeftUpLeg) - at(Joint::RightUpLeg), up),
                                 perpendicular_to(up));
  return conjugate(snapped_to_axes(quat_cast(mat3(left, up, cross(left, up)))));
}

}  // namespace elbowroom
