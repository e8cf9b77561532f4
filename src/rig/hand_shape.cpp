#include "rig/hand_shape.hpp"

#include "rig/angles.hpp"

namespace elbowroom {
namespace {

constexpr int segments = 3;
using Segments = std::array<vec3, segments>;

// The left hand's angles at a curl of 1, and the thumb's at -1.
constexpr Segments finger_curled{{{85, 0, 0}, {100, 0, 0}, {65, 0, 0}}};
constexpr Segments thumb_curled{{{28, 0, -8}, {10, 0, -42}, {5, 0, -55}}};
constexpr Segments thumb_out{{{-24, 0, 42}, {0, 0, 12}, {0, 0, 8}}};
constexpr std::array<float, finger_count> spread_deg{0, 18, 3, -12, -28};

const Segments& full_curl(int finger, bool inwards) {
  return finger > 0 ? finger_curled : (inwards ? thumb_curled : thumb_out);
}

/// How much of `full` is in `angles`, by least squares over the joints that there are.
float share_of(const Segments& full, const std::array<std::optional<vec3>, segments>& angles) {
  vec2 sums(0);
  for (int i = 0; i < segments; ++i) {
    if (angles[i]) sums += vec2(dot(*angles[i], full[i]), length_squared(full[i]));
  }
  return sums.y > 0 ? sums.x / sums.y : 0;
}

}  // namespace

BodyPose fingers_in(const HandShape& shape, Side side) {
  BodyPose pose;
  for (int finger = 0; finger < finger_count; ++finger) {
    const float curl = shape.curls[finger];
    Segments angles = full_curl(finger, curl >= 0);
    for (vec3& angle : angles) angle *= finger == 0 ? std::abs(curl) : curl;
    angles[0].z += shape.spread * spread_deg[finger];
    for (int i = 0; i < segments; ++i) {
      pose.rotations[finger_joint(Side::Left, finger, i)] = from_euler(angles[i]);
    }
  }
  return side == Side::Left ? pose : flipped(pose);
}

HandShape shape_of_fingers(const BodyPose& pose, Side side) {
  const BodyPose left = side == Side::Left ? pose : flipped(pose);
  HandShape shape;
  vec2 spread_sums(0);
  for (int finger = 0; finger < finger_count; ++finger) {
    std::array<std::optional<vec3>, segments> angles;
    for (int i = 0; i < segments; ++i) {
      const std::optional<quat>& rotation = left.rotations[finger_joint(Side::Left, finger, i)];
      if (rotation) angles[i] = euler_triples(*rotation)[0];
    }
    shape.curls[finger] = share_of(full_curl(finger, true), angles);
    if (finger == 0 && shape.curls[0] < 0) shape.curls[0] = -share_of(thumb_out, angles);
    if (angles[0]) spread_sums += vec2(angles[0]->z, spread_deg[finger]) * spread_deg[finger];
  }
  shape.spread = spread_sums.y > 0 ? spread_sums.x / spread_sums.y : 0;
  return shape;
}

}  // namespace elbowroom
