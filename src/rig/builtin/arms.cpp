#include "rig/builtin/field.hpp"
#include "rig/builtin/parts.hpp"

namespace elbowroom::builtin {
namespace {

using enum Joint;

constexpr float wrist_radius = 0.033f;

Joint down_finger(Joint base, int steps) { return all_joints[static_cast<int>(base) + steps]; }

/// A limb with a ball at each end. `swell` fattens its middle.
Surface bone_cover(vec3 from, vec3 to, float from_radius, float to_radius, float swell) {
  std::vector<Ring> rings;
  const auto add = [&](vec3 centre, float radius) {
    rings.push_back(ellipse(20, centre, y_axis * radius, z_axis * radius));
  };
  constexpr int ball_steps = 5;
  const auto add_ball = [&](vec3 centre, float radius, int step) {
    const float angle = 0.55f * pi * ratio(step, ball_steps + 1);
    add(centre + x_axis * radius * std::sin(angle), radius * std::cos(angle));
  };
  for (int step = -ball_steps; step < 0; ++step) add_ball(from, from_radius, step);
  constexpr int steps = 8;
  for (int step = 0; step <= steps; ++step) {
    // Closer at the ends, so that the normals there match the balls'.
    const float along = ramp(ratio(step, steps), 0, 1);
    add(mix(from, to, along), glm::mix(from_radius, to_radius, ramp(along, 0, 1)) +
                                  swell * squared(std::sin(pi * along)));
  }
  for (int step = 1; step <= ball_steps; ++step) add_ball(to, to_radius, step);
  return loft(rings);
}

float finger_distance(const Anatomy& body, Joint base, vec3 point) {
  const bool is_thumb = base == LeftHandThumb1;
  const float tip_radius = is_thumb ? 0.0135f : 0.0112f;
  const vec3 tip = body[down_finger(base, 3)];
  const vec3 pad = tip - normalize(tip - body[base]) * tip_radius;
  return limb_distance(point, body[base], pad, is_thumb ? 0.021f : 0.0126f, tip_radius);
}

float hand_distance(const Anatomy& body, vec3 point) {
  const vec3 local = point - body[LeftHand];
  // A rounded slab that widens and thins from the wrist to the knuckles.
  const float along = std::clamp(local.x / 0.09f, 0.0f, 1.0f);
  const float middle = -0.5f * finger_spacing * along;
  const float half_width = glm::mix(0.012f, 0.036f, along * (2 - along));
  const vec3 core(std::clamp(local.x, 0.025f, 0.092f), 0,
                  std::clamp(local.z, middle - half_width, middle + half_width));
  const float palm = melted(distance(local, core) - glm::mix(0.027f, 0.0155f, along),
                            length(local) - 0.94f * wrist_radius, 0.015f);
  float fingers = infinity;
  for (const Joint base : std::span(finger_bases).subspan(1)) {
    fingers = std::min(fingers, finger_distance(body, base, point));
  }
  return melted(melted(palm, fingers, 0.008f), finger_distance(body, LeftHandThumb1, point), 0.01f);
}

Weights hand_weights(const Anatomy& body, vec3 point) {
  const Joint base = std::ranges::min(
      finger_bases, {}, [&](Joint finger) { return finger_distance(body, finger, point); });
  const vec3 direction = normalize(body[down_finger(base, 3)] - body[base]);
  // The palm beside a finger stays with the hand.
  const float on_finger = ramp(finger_distance(body, base, point), 0.012f, 0.002f);
  Weights weights(LeftHand);
  for (int step = 0; step < 3; ++step) {
    const Joint joint = down_finger(base, step);
    const float reach = step == 0 ? 0.016f : 0.009f;
    weights.blend(joint, ramp(dot(point - body[joint], direction), -reach, reach));
  }
  return weights.blend(LeftHand, 1 - on_finger);
}

Surface hand(const Anatomy& body) {
  // Measured from between two fingers, so that samples fall in every gap and keep them apart.
  const vec3 origin = body[LeftHand] - z_axis * (finger_spacing / 2);
  const Aabb bounds{{-0.04f, -0.065f, -0.06f}, {0.2f, 0.04f, 0.1f}};
  Surface surface = contour([&](vec3 offset) { return hand_distance(body, origin + offset); },
                            bounds, finger_spacing / 4);
  for (vec3& position : surface.positions) position += origin;
  return surface;
}

}  // namespace

// Blended skinning leaves a joint half its thickness at 120°, a bend or twist that elbows and
// wrists often reach. So both are ball joints, as on a toy: the shells share a sphere and stay
// round at any angle.
void add_arms(const Anatomy& body, Figure& figure) {
  constexpr float elbow_radius = 0.052f;
  const vec3 elbow = body[LeftForeArm];
  const vec3 wrist = body[LeftHand];
  const vec3 in_sleeve = mix(body[LeftArm], elbow, 0.5f);
  figure.add_pair(Paint::Skin, bone_cover(in_sleeve, elbow, 0.057f, elbow_radius, 0.001f),
                  rigid(LeftArm));
  figure.add_pair(Paint::Skin, bone_cover(elbow, wrist, elbow_radius, wrist_radius, 0.004f),
                  rigid(LeftForeArm));

  const Ring cuff = ellipse(20, wrist - x_axis * 0.022f, y_axis * 0.036f, z_axis * 0.036f);
  figure.add_pair(Paint::Mustard, band(cuff, x_axis, 0.023f, 0.007f), rigid(LeftForeArm));
  figure.add_pair(Paint::Skin, hand(body), [&](vec3 point) { return hand_weights(body, point); });
}

}  // namespace elbowroom::builtin
