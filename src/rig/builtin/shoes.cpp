#include "rig/builtin/parts.hpp"

namespace elbowroom::builtin {
namespace {

using enum Joint;

/// The outline of a shoe at one height.
struct Level {
  float height;
  float half_width;
  float heel;
  float toe;
};

constexpr std::array<Level, 5> sole{{
    {0, 0.060f, -0.072f, 0.196f},
    {0.001f, 0.067f, -0.079f, 0.203f},
    {0.008f, 0.072f, -0.084f, 0.208f},
    {0.028f, 0.072f, -0.084f, 0.208f},
    {0.035f, 0.066f, -0.078f, 0.202f},
}};

constexpr std::array<Level, 8> upper{{
    {0.028f, 0.066f, -0.078f, 0.201f},
    {0.050f, 0.066f, -0.078f, 0.198f},
    {0.070f, 0.064f, -0.075f, 0.185f},
    {0.087f, 0.060f, -0.071f, 0.158f},
    {0.100f, 0.056f, -0.066f, 0.115f},
    {0.115f, 0.052f, -0.060f, 0.076f},
    {0.135f, 0.049f, -0.054f, 0.056f},
    {0.165f, 0.046f, -0.048f, 0.048f},
}};

Surface stacked(std::span<const Level> levels, float x) {
  std::vector<Ring> rings;
  for (const Level& level : levels) {
    rings.push_back(ring_of(24, [&](float angle) {
      // Squarer than an ellipse, and broader at the toes.
      const float forward = std::cos(angle);
      const float across = std::sin(angle) * (1 + 0.25f * squared(forward) + 0.1f * forward);
      return vec3(x + level.half_width * across, level.height,
                  glm::mix(level.heel, level.toe, (1 + forward) / 2));
    }));
  }
  return loft(rings);
}

}  // namespace

void add_shoes(const Anatomy& body, Figure& figure) {
  const float x = body[LeftFoot].x;
  const float ball = body[LeftToeBase].z;
  const Binding binding = [&](vec3 point) {
    return Weights(LeftFoot)
        .blend(LeftToeBase, ramp(point.z, ball - 0.03f, ball + 0.03f))
        .blend(LeftLeg, ramp(point.y, 0.1f, 0.15f));
  };
  figure.add_pair(Paint::Ivory, stacked(sole, x), binding);
  figure.add_pair(Paint::Mustard, stacked(upper, x), binding);
  for (const vec3 middle : {vec3(x, 0.111f, 0.088f), vec3(x, 0.101f, 0.114f)}) {
    constexpr vec3 end{0.027f, -0.006f, 0};
    const std::array lace{middle + end, middle, middle + end * vec3(-1, 1, 1)};
    figure.add_pair(Paint::Ivory, cord(lace, 0.006f), binding);
  }
}

}  // namespace elbowroom::builtin
