#include "solve/ik/chain_ik.hpp"

#include "geometry/rotation.hpp"
#include "rig/hand_shape.hpp"

namespace elbowroom {
namespace {

constexpr float damping = 0.5f;
constexpr int rounds = 8;

/// The outer joints of a finger, but not of a thumb, bend about x only.
bool is_hinge(Joint joint) {
  return is_finger(joint) && finger_of(joint) > 0 && is_finger(*parent_of(joint));
}

/// A few joints lifted out of a pose, and a ray that the last one carries.
class Chain {
 public:
  Chain(const PoseSpace& space, const LimitTable& limits, std::span<const Joint> joints, Ray tip,
        const Pose& pose, const ModelPose& model)
      : tip_(tip) {
    for (const Joint joint : joints) {
      if (!space.humanoid().has(joint) || size_ == count_of(links_)) continue;
      const quat rotation = space.rotation(pose, joint);
      links_[size_++] = {joint, widened_to(joint, limits[joint], rotation), rotation,
                         space.humanoid().position(model, joint), space.frame(model, joint)};
    }
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const Ray& tip() const { return tip_; }
  [[nodiscard]] vec3 pivot(int index) const { return links_[index].position; }

  /// By a share of the angle between two directions.
  void turn(int index, vec3 from, vec3 to, float share) {
    Link& link = links_[index];
    const vec3 axis =
        is_hinge(link.joint) ? link.frame * x_axis : direction_or(cross(from, to), vec3(0));
    if (axis == vec3(0)) return;
    const quat wanted =
        angleAxis(angle_about(axis, from, to) * share, conjugate(link.frame) * axis);
    const quat turned = limit_rotation(link.joint, link.limits, normalize(link.rotation * wanted));
    const quat in_model =
        normalize(link.frame * conjugate(link.rotation) * turned * conjugate(link.frame));
    link.rotation = turned;
    const auto carry = [&, centre = link.position](vec3 point) {
      return centre + in_model * (point - centre);
    };
    for (int below = index; below < size_; ++below) {
      links_[below].position = carry(links_[below].position);
      links_[below].frame = normalize(in_model * links_[below].frame);
    }
    tip_ = {carry(tip_.origin), in_model * tip_.direction};
  }

  void write(const PoseSpace& space, Pose& pose) const {
    for (const Link& link : std::span(links_).first(size_)) {
      space.set_rotation(pose, link.joint, link.rotation);
    }
  }

 private:
  struct Link {
    Joint joint;
    JointLimits limits;
    quat rotation;
    vec3 position;
    quat frame;
  };

  std::array<Link, 4> links_{};
  int size_ = 0;
  Ray tip_;
};

}  // namespace

void reach_with_chain(const PoseSpace& space, const LimitTable& limits,
                      std::span<const Joint> joints, Joint end, vec3 target_model,
                      const ModelPose& model, Pose& pose) {
  Chain chain(space, limits, joints, {space.humanoid().position(model, end)}, pose, model);
  // Always as many, so that a small move of the target never makes a step in the result.
  constexpr int steps = 4;
  for (int round = 0; round < steps * rounds; ++round) {
    for (int index = chain.size() - 1; index >= 0; --index) {
      const vec3 pivot = chain.pivot(index);
      // A joint near the end would turn a long way for a small move, and kink the chain.
      const float leverage = distance(chain.tip().origin, pivot) /
                             std::max(distance(chain.tip().origin, chain.pivot(0)), 1e-6f);
      chain.turn(index, chain.tip().origin - pivot, target_model - pivot,
                 damping * (is_finger(end) ? 1 : std::min(squared(leverage), 1.0f)));
    }
  }
  chain.write(space, pose);
}

Ray gaze_of(const Humanoid& body, const ModelPose& model) {
  constexpr float eye_height_m = 0.08f;
  const quat turn = body.rotation(model, Joint::Head) *
                    conjugate(body.rotation(body.reference_model, Joint::Head));
  return {body.position(model, Joint::Head) + turn * y_axis * (eye_height_m * body.scale),
          turn * z_axis};
}

void look_at(const PoseSpace& space, const LimitTable& limits, vec3 target_model,
             const ModelPose& model, Pose& pose) {
  constexpr std::array joints{Joint::Neck, Joint::Head};
  Chain chain(space, limits, joints, gaze_of(space.humanoid(), model), pose, model);
  for (int round = 0; round < 2 * rounds; ++round) {
    for (int index = chain.size() - 1; index >= 0; --index) {
      chain.turn(index, chain.tip().direction, target_model - chain.tip().origin, damping);
    }
  }
  chain.write(space, pose);
}

}  // namespace elbowroom
