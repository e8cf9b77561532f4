#include "rig/builtin/parts.hpp"

namespace elbowroom::builtin {
namespace {

using enum Joint;

/// A point `lift` above the skull, from its middle. `place_deg` is the angle round to the left
/// from the nose, and the angle up.
vec3 on_skull(vec2 place_deg, float lift = 0) {
  const vec2 place = radians(place_deg);
  const vec3 direction(std::sin(place.x) * std::cos(place.y), std::sin(place.y),
                       std::cos(place.x) * std::cos(place.y));
  const float cheeks = std::exp(-squared((place_deg.y + 28) / 30));
  const vec3 radii = vec3(0.138f, 0.15f, 0.135f) + vec3(0.02f, 0, 0.012f) * cheeks;
  return direction * (radii + lift);
}

/// A line round the head, `lift` above the skull, at the angle up that `height_deg` gives for each
/// angle round.
Ring round_skull(int count, float lift, const std::function<float(float)>& height_deg) {
  return ring_of(count, [&](float around) {
    return on_skull({glm::degrees(around), height_deg(around)}, lift);
  });
}

/// Takes shells modelled about the middle of the skull to the head, at its size.
class HeadMaker {
 public:
  HeadMaker(const Anatomy& body, Figure& figure) : body_(&body), figure_(&figure) {}

  void add(Paint paint, Surface surface) { figure_->add(paint, placed(surface), rigid(Head)); }
  void add_pair(Paint paint, Surface left) { figure_->add_pair(paint, placed(left), rigid(Head)); }

 private:
  const Surface& placed(Surface& surface) const {
    for (vec3& position : surface.positions) position = body_->on_head(position);
    return surface;
  }

  const Anatomy* body_;
  Figure* figure_;
};

/// An ellipsoid that lies on the skull; `radii` are its width, height and depth.
Surface bump(int detail, vec2 place_deg, float lift, vec3 radii, float tilt_deg = 0) {
  const quat facing = angleAxis(glm::radians(place_deg.x), y_axis) *
                      angleAxis(glm::radians(-place_deg.y), x_axis) *
                      angleAxis(glm::radians(tilt_deg), z_axis);
  // With its equator as its outline, it needs few points to look round.
  return ellipsoid(detail, on_skull(place_deg, lift), {radii.x, radii.z, radii.y},
                   facing * angleAxis(pi / 2, x_axis));
}

/// A line drawn on the skull, whose middle is `arch_deg` above its ends.
Surface stroke(vec2 from_deg, vec2 to_deg, float arch_deg, float radius) {
  constexpr int steps = 8;
  std::vector<vec3> path;
  for (int step = 0; step <= steps; ++step) {
    const float along = ratio(step, steps);
    path.push_back(
        on_skull(mix(from_deg, to_deg, along) + vec2(0, 4 * along * (1 - along) * arch_deg)));
  }
  return cord(path, radius);
}

Surface skull() {
  constexpr int count = 20;
  std::vector<Ring> rings;
  for (int i = 0; i < count; ++i) {
    const float height_deg = glm::mix(-80.0f, 60.0f, ratio(i, count - 1));
    rings.push_back(round_skull(40, 0, [&](float) { return height_deg; }));
  }
  return loft(rings);
}

void add_face(HeadMaker& head) {
  head.add(Paint::Skin, bump(16, {0, -13}, 0.004f, {0.025f, 0.02f, 0.021f}));
  head.add_pair(Paint::Skin, bump(12, {90, -9}, 0.004f, {0.015f, 0.031f, 0.023f}));
  head.add_pair(Paint::Ink, bump(16, {22, 1}, -0.001f, {0.0135f, 0.02f, 0.007f}));
  for (const float eye_deg : {-22.0f, 22.0f}) {
    head.add(Paint::Ivory, bump(8, {eye_deg + 1.5f, 4}, 0.005f, {0.0045f, 0.005f, 0.002f}));
  }
  head.add_pair(Paint::Hair, stroke({14, 16.5f}, {32, 14}, 2.2f, 0.0055f));
  head.add(Paint::Ink, stroke({-20, -23.5f}, {20, -23.5f}, -8, 0.0042f));
}

/// The angle up of the cap's edge, which is pushed back from the forehead.
float cap_edge_deg(float around) { return 22 + 17 * std::cos(around); }

void add_hair(HeadMaker& head) {
  const auto hairline_deg = [](float around) {
    const float back = glm::degrees(std::acos(std::cos(around)));
    return 36 - 36 * ramp(back, 40, 76) - 38 * ramp(back, 92, 135);
  };
  std::vector<Ring> rings;
  // Each is a share of the way from the hairline up to the cap, and a thickness.
  for (const vec2 layer : {vec2(0, -0.006f), vec2(0.02f, 0.006f), vec2(0.15f, 0.012f),
                           vec2(0.4f, 0.013f), vec2(0.7f, 0.012f), vec2(1, 0.006f)}) {
    rings.push_back(round_skull(48, layer.y, [&](float around) {
      return glm::mix(hairline_deg(around), cap_edge_deg(around) + 4, layer.x);
    }));
  }
  head.add(Paint::Hair, loft(rings));
  head.add(Paint::Hair, bump(14, {12, 32}, 0.002f, {0.044f, 0.018f, 0.016f}, -14));
  head.add(Paint::Hair, bump(14, {-20, 31}, 0.002f, {0.034f, 0.016f, 0.014f}, 22));
}

void add_cap(HeadMaker& head) {
  const Ring edge = round_skull(32, 0.012f, cap_edge_deg);
  const vec3 front = edge.front();
  const vec3 back = edge[edge.size() / 2];
  const vec3 middle = (front + back) / 2.0f;
  const vec3 up = normalize(cross(front - back, x_axis));
  constexpr float height = 0.112f;
  constexpr int count = 8;
  std::vector<Ring> rings(count, edge);
  for (int i = 0; i < count; ++i) {
    const float angle = pi / 2 * ratio(i, count);
    for (vec3& point : rings[i]) {
      point = mix(middle, point, std::cos(angle)) + up * height * std::sin(angle);
    }
  }
  head.add(Paint::Mustard, loft(rings));
  Ring rim = edge;
  for (vec3& point : rim) point += up * 0.012f;
  head.add(Paint::Mustard, band(rim, up, 0.025f, 0.013f));
  head.add(Paint::Ivory, ellipsoid(14, middle + up * (height + 0.014f), vec3(0.028f)));
}

void add_neck(const Anatomy& body, Figure& figure) {
  std::vector<Ring> rings;
  for (const float height : {1.36f, 1.4f, 1.44f, 1.48f}) {
    rings.push_back(ellipse(16, {0, height, 0.012f}, x_axis * 0.084f, z_axis * 0.08f));
  }
  figure.add(Paint::Skin, loft(rings), [&](vec3 point) {
    return Weights(Spine2)
        .blend(Neck, ramp(point.y, body[Neck].y - 0.01f, body[Neck].y + 0.05f))
        .blend(Head, ramp(point.y, body[Head].y - 0.04f, body[Head].y + 0.02f));
  });
}

}  // namespace

void add_head(const Anatomy& body, Figure& figure) {
  add_neck(body, figure);
  HeadMaker head(body, figure);
  head.add(Paint::Skin, skull());
  add_face(head);
  add_hair(head);
  add_cap(head);
}

}  // namespace elbowroom::builtin
