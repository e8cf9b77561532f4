#include "rig/builtin/field.hpp"
#include "rig/builtin/parts.hpp"

namespace elbowroom::builtin {
namespace {

using enum Joint;

constexpr float hem_height = 0.86f;
constexpr float turn_up_height = 0.15f;
constexpr float sleeve_radius = 0.068f;
constexpr float ankle_radius = 0.066f;

vec3 on_left(vec3 point) { return {std::abs(point.x), point.y, point.z}; }

/// The solids under the clothes, and the weights that go with them.
class Trunk {
 public:
  explicit Trunk(const Anatomy& body)
      : body_(&body),
        // A belly grows forwards much more than sideways or backwards.
        belly_centre_(0, 1.03f, -0.04f + 0.115f * body.shape().belly),
        belly_radii_(vec3(0.125f, 0.21f, 0.055f) + vec3(0.135f, 0.05f, 0.2f) * body.shape().belly),
        cuff_(mix(body[LeftArm], body[LeftForeArm], 0.6f)) {}

  [[nodiscard]] vec3 cuff() const { return cuff_; }

  [[nodiscard]] Aabb bounds(float bottom, float top, float half_width) const {
    const float reach = std::max(half_width, belly_radii_.x + 0.04f);
    return {{-reach, bottom, std::min(belly_centre_.z - belly_radii_.z, -0.16f) - 0.04f},
            {reach, top, std::max(belly_centre_.z + belly_radii_.z, 0.16f) + 0.04f}};
  }

  [[nodiscard]] float torso(vec3 point) const {
    const float chest = ellipsoid_distance(point, {0, 1.23f, 0.005f}, {0.195f, 0.18f, 0.145f});
    const float seat = ellipsoid_distance(point, {0, 0.87f, -0.005f}, {0.205f, 0.18f, 0.145f});
    const float belly = ellipsoid_distance(point, belly_centre_, belly_radii_);
    return melted(melted(belly, seat, 0.05f), chest, 0.08f);
  }

  [[nodiscard]] float shirt(vec3 point) const {
    const vec3 left = on_left(point);
    const vec3 shoulder = (*body_)[LeftArm];
    const float yoke = limb_distance(left, {0.04f, 1.32f, -0.005f}, shoulder, 0.086f, 0.076f);
    const float sleeve = trimmed(limb_distance(left, shoulder, cuff_, 0.076f, sleeve_radius),
                                 left.x - cuff_.x, 0.01f);
    const float whole = melted(torso(point), melted(yoke, sleeve, 0.004f), 0.05f);
    return trimmed(whole, hem_height - 0.012f - point.y, 0.01f);
  }

  [[nodiscard]] float leg(vec3 point) const {
    const vec3 left = on_left(point);
    const vec3 knee = (*body_)[LeftLeg];
    const float thigh_radius = 0.094f + 0.016f * body_->shape().belly;
    return std::min(limb_distance(left, (*body_)[LeftUpLeg], knee, thigh_radius, 0.089f),
                    limb_distance(left, knee, (*body_)[LeftFoot], 0.089f, ankle_radius));
  }

  [[nodiscard]] float trousers(vec3 point) const {
    const float whole = melted(torso(point) + 0.006f, leg(point), 0.035f);
    // They draw in under the shirt, so as never to show through it.
    const float tuck = 0.03f * ramp(point.y, hem_height - 0.03f, hem_height + 0.05f);
    return trimmed(whole + tuck, std::max(point.y - hem_height - 0.03f, turn_up_height - point.y),
                   0.01f);
  }

  [[nodiscard]] Weights spine_weights(vec3 point) const {
    Weights weights(Hips);
    for (const Joint joint : {Spine, Spine1, Spine2}) {
      const float height = (*body_)[joint].y;
      weights.blend(joint, ramp(point.y, height - 0.1f, height + 0.1f));
    }
    return weights;
  }

  [[nodiscard]] Weights shirt_weights(vec3 point) const {
    const Side side = point.x < 0 ? Side::Right : Side::Left;
    const vec3 offset = on_left(point) - (*body_)[LeftArm];
    // However far out the belly reaches, it is no part of the arm.
    const float near_arm = ramp(length(flattened(offset, x_axis)), 0.15f, 0.08f);
    // The seam slopes from over the joint into the armpit, so a lowered arm keeps its shoulder.
    const float past_seam = ramp(offset.x - 0.15f * offset.y, -0.075f, 0.055f);
    return spine_weights(point)
        .blend(on(side, LeftShoulder), near_arm * ramp(offset.x, -0.17f, -0.04f))
        .blend(on(side, LeftArm), near_arm * past_seam);
  }

  [[nodiscard]] Weights trouser_weights(vec3 point) const {
    const Side side = point.x < 0 ? Side::Right : Side::Left;
    const float on_leg = ramp(point.y, hem_height, 0.69f) * ramp(leg(point), 0.08f, 0.01f);
    const float off_crotch = std::max(ramp(std::abs(point.x), -0.03f, 0.05f),  //
                                      ramp(point.y, 0.69f, 0.63f));
    const float knee = (*body_)[LeftLeg].y;
    // A short blend keeps the kneecap full, and a long one lets the back of the knee fold.
    const float reach = glm::mix(0.05f, 0.1f, ramp(point.z, 0.05f, -0.05f));
    return spine_weights(point)
        .blend(on(side, LeftUpLeg), on_leg * off_crotch)
        .blend(on(side, LeftLeg), ramp(point.y, knee + reach, knee - reach));
  }

  /// The line round the torso at a height.
  [[nodiscard]] Ring girth(float height) const {
    return ring_of(48, [&](float angle) {
      return exit_point([&](vec3 point) { return torso(point); },
                        {{0, height, 0.03f}, {std::sin(angle), 0, std::cos(angle)}});
    });
  }

 private:
  const Anatomy* body_;
  vec3 belly_centre_;
  vec3 belly_radii_;
  vec3 cuff_;
};

void add_buttons(const Field& shirt, const Binding& binding, Figure& figure) {
  const auto front = [&](float height) { return exit_point(shirt, {y_axis * height, z_axis}); };
  for (const float height : {1.325f, 1.265f, 1.2f}) {
    const vec3 upwards = front(height + 0.01f) - front(height - 0.01f);
    const quat facing = angleAxis(std::atan2(upwards.y, -upwards.z), x_axis);
    figure.add(Paint::Ivory, ellipsoid(12, front(height), {0.014f, 0.007f, 0.014f}, facing),
               binding);
  }
}

void add_shirt(const Trunk& trunk, Figure& figure) {
  const Field shirt = [&](vec3 point) { return trunk.shirt(point); };
  const Binding binding = [&](vec3 point) { return trunk.shirt_weights(point); };
  const Aabb bounds = trunk.bounds(hem_height - 0.02f, 1.45f, trunk.cuff().x + 0.01f);
  figure.add(Paint::Shirt, contour(shirt, bounds, 0.022f), binding);

  // Trims cover the edges, which the grid is too coarse to keep straight.
  figure.add(Paint::Ivory, band(trunk.girth(hem_height), y_axis, 0.022f, 0.014f), binding);
  const float cuff_radius = sleeve_radius - 0.003f;
  const Ring cuff = ellipse(20, trunk.cuff(), y_axis * cuff_radius, z_axis * cuff_radius);
  figure.add_pair(Paint::Ivory, band(cuff, x_axis, 0.018f, 0.011f), binding);
  const Ring collar = ellipse(24, {0, 1.4f, 0.014f}, x_axis * 0.094f, {0, -0.012f, 0.092f});
  figure.add(Paint::Ivory, band(collar, y_axis, 0.018f, 0.015f), binding);
  add_buttons(shirt, binding, figure);
}

void add_trousers(const Anatomy& body, const Trunk& trunk, Figure& figure) {
  const Aabb bounds = trunk.bounds(turn_up_height - 0.01f, hem_height + 0.04f, 0.25f);
  figure.add(Paint::Trousers,
             contour([&](vec3 point) { return trunk.trousers(point); }, bounds, 0.029f),
             [&](vec3 point) { return trunk.trouser_weights(point); });
  const Ring turn_up = ellipse(20, {body[LeftFoot].x, turn_up_height + 0.005f, 0},
                               x_axis * ankle_radius, z_axis * ankle_radius);
  figure.add_pair(Paint::Trousers, band(turn_up, y_axis, 0.027f, 0.014f), rigid(LeftLeg));
}

void add_robe(const Anatomy& body, const Trunk& trunk, Figure& figure) {
  const float drop = (hem_height - body[LeftLeg].y) * body.shape().skirt;
  const Ring waist = trunk.girth(hem_height);
  constexpr int steps = 8;
  std::vector<Ring> rings;
  for (int step = 0; step <= steps; ++step) {
    const float fall = drop * ratio(step, steps);
    Ring ring = waist;
    for (vec3& point : ring) {
      const vec3 out = normalize(flattened(point, y_axis));
      point += out * (0.008f + 0.2f * std::sqrt(fall) * std::sqrt(fall + 0.3f)) - y_axis * fall;
    }
    rings.push_back(std::move(ring));
  }
  const Binding binding = [](vec3 point) {
    const float on_legs = 0.9f * ramp(point.y, hem_height, 0.62f);
    const float on_right = on_legs * ramp(point.x, 0.2f, -0.2f);
    return Weights(Hips)
        .blend(LeftUpLeg, (on_legs - on_right) / (1 - on_right))
        .blend(RightUpLeg, on_right);
  };
  figure.add(Paint::Shirt, loft(rings), binding);
  figure.add(Paint::Ivory, band(rings.back(), y_axis, 0.018f, 0.01f), binding);
}

}  // namespace

void add_clothes(const Anatomy& body, Figure& figure) {
  const Trunk trunk(body);
  add_shirt(trunk, figure);
  add_trousers(body, trunk, figure);
  if (body.shape().skirt > 0) add_robe(body, trunk, figure);
}

}  // namespace elbowroom::builtin
