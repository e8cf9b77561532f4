#include "solve/skin/arm_points.hpp"

#include <algorithm>
#include <bit>

#include "geometry/capsule.hpp"
#include "rig/angles.hpp"
#include "rig/pose_space.hpp"

namespace elbowroom {
namespace {

/// Above this share of the upper arm lies the armpit, whose skin folds against the chest in any
/// pose with the arm down.
constexpr float upper_arm_start = 0.7f;

struct Spacing {
  float cm;
  size_t most;
};
constexpr Spacing point_spacing{1.2f, 500};
constexpr Spacing ball_spacing{2, 250};
constexpr float largest_ball_cm = 12;

/// A vertex, or a point between two.
struct Candidate {
  WeldedSkin::Vertex vertex;
  vec3 reference;
  int welded = -1;
  float radius_m = 0;
};

/// Orders points as the leaves of a k-d tree, so that neighbours in the list are near in space.
void order_in_space(std::span<Candidate> points) {
  if (points.size() < 3) return;
  // At a power of two, so that the runs that share a search are compact too.
  const auto half = static_cast<int>(std::bit_floor(points.size() - 1));
  Aabb bounds;
  for (const Candidate& point : points) bounds.add(point.reference);
  const int axis = largest_axis(bounds.size());

  std::ranges::nth_element(points, points.begin() + half, {},
                           [axis](const Candidate& point) { return point.reference[axis]; });
  order_in_space(points.first(half));
  order_in_space(points.subspan(half));
}

/// Each point taken is the one furthest from those before it, which finds tips and corners first.
std::vector<Candidate> spread(const std::vector<Candidate>& candidates, Spacing spacing,
                              float cm_per_m) {
  std::vector<float> gaps(candidates.size(), infinity);
  std::vector<vec3> positions;
  positions.reserve(candidates.size());
  for (const Candidate& candidate : candidates) positions.push_back(candidate.reference);
  std::vector<Candidate> chosen;
  while (!candidates.empty() && chosen.size() < spacing.most) {
    const auto furthest = std::ranges::max_element(gaps);
    if (*furthest < squared(spacing.cm / cm_per_m)) break;
    chosen.push_back(candidates[furthest - gaps.begin()]);
    const vec3 added = chosen.back().reference;
    for (size_t i = 0; i < gaps.size(); ++i)
      gaps[i] = std::min(gaps[i], length_squared(positions[i] - added));
  }
  return chosen;
}

SkinPoints pack(std::vector<Candidate>& chosen) {
  order_in_space(chosen);
  SkinPoints points;
  for (const Candidate& point : chosen)
    points.add(point.vertex.rest, point.vertex.influences, point.vertex.part);
  return points;
}

/// The largest ball inside the arm that touches its skin at `point`. A ball that is too large holds
/// some other point of the skin, and shrinks to pass through that one too.
void sink_into_ball(const TriangleTree& skin, vec3 inwards, float cm_per_m, Candidate& point) {
  float radius_m = largest_ball_cm / cm_per_m;
  for (int round = 0; round < 12; ++round) {
    const auto inside = skin.nearest(point.reference + inwards * radius_m, 0.9f * radius_m);
    if (!inside) break;
    const vec3 chord = inside->point - point.reference;
    radius_m = std::min(length_squared(chord) / std::max(2 * dot(chord, inwards), 1e-12f),
                        0.9f * radius_m);
  }
  const vec3 centre = point.reference + inwards * radius_m;
  if (skin.winding_number(centre) < 0.6f) return;
  point.reference = centre;
  point.radius_m = skin.nearest(centre)->distance;
}

/// Keeps, largest first, the balls that reach well beyond those kept before.
std::vector<Candidate> fill_with_balls(const WeldedSkin& skin, const Surface& arm,
                                       const Palette& reference, std::vector<Candidate> points,
                                       float cm_per_m) {
  const TriangleTree& tree = (arm.outer.empty() ? arm.all : arm.outer).tree();
  std::vector<vec3> normals(skin.vertices.size(), vec3(0));
  for (const Face& face : skin.faces) {
    for (const uint32_t corner : face)
      normals[corner] += triangle_of(face, skin.reference).area_vector();
  }
  for (Candidate& point : points) {
    const auto on_skin = tree.nearest(point.reference);
    if (!on_skin) continue;
    const vec3 normal =
        point.welded >= 0 ? normals[point.welded] : tree.triangle(on_skin->face).area_vector();
    sink_into_ball(tree, -direction_or(normal, y_axis), cm_per_m, point);
    const mat4 to_rest = inverse(blended_matrix(point.vertex.influences, reference));
    point.vertex.rest = transform_point(to_rest, point.reference);
  }
  std::ranges::stable_sort(points, std::greater(), &Candidate::radius_m);
  std::vector<Candidate> balls;
  for (const Candidate& ball : points) {
    const bool is_covered = std::ranges::any_of(balls, [&](const Candidate& larger) {
      const float beyond_m =
          distance(ball.reference, larger.reference) + ball.radius_m - larger.radius_m;
      return beyond_m < std::max(1.5f / cm_per_m, 0.5f * ball.radius_m);
    });
    if (!is_covered && is_finite(ball.vertex.rest)) balls.push_back(ball);
  }
  return balls;
}

/// The middles of long edges, or a coarse arm would cut through a belly between its vertices.
void add_edge_middles(const WeldedSkin& skin, const std::vector<int>& tested, float longest_m,
                      std::vector<Candidate>& candidates) {
  for (const Face& face : skin.faces) {
    for (size_t corner = 0; corner < 3; ++corner) {
      const uint32_t a = face[corner];
      const uint32_t b = face[(corner + 1) % 3];
      if (a > b || tested[a] < 0 || tested[b] < 0 ||
          distance(skin.reference[a], skin.reference[b]) < longest_m) {
        continue;
      }
      Candidate middle{skin.vertices[a], (skin.reference[a] + skin.reference[b]) / 2.0f};
      middle.vertex.rest = (middle.vertex.rest + skin.vertices[b].rest) / 2.0f;
      const Influences& other = skin.vertices[b].influences;
      for (int i = 0; i < max_influences; ++i)
        middle.vertex.influences.add(other.bones[i], other.weights[i]);
      middle.vertex.influences.normalize();
      candidates.push_back(middle);
    }
  }
}

/// Tells the upper arm's vertices that are clear of the armpit, with the arm out or hanging. Loose
/// sleeves slide down as it drops.
class LowOnArm {
 public:
  LowOnArm(const Character& character, Side side) {
    const Humanoid& body = character.humanoid;
    const Joint upper = on(side, Joint::LeftArm);
    for (size_t i = 0; i < poses_.size(); ++i) {
      Pose pose = body.reference;
      PoseSpace(character).set_rotation(pose, upper, from_euler({i == 0 ? 0 : 80, 0, 0}));
      const ModelPose model = to_model(character.skeleton, pose);
      poses_[i] = {
          palette_of(model, character.inverse_rest),
          {body.position(model, upper), body.position(model, on(side, Joint::LeftForeArm))}};
    }
  }

  bool operator()(const WeldedSkin::Vertex& vertex) const {
    return std::ranges::any_of(poses_, [&](const Posed& posed) {
      return posed.bone.nearest_fraction(skinned(vertex.rest, vertex.influences, posed.palette)) >
             upper_arm_start;
    });
  }

 private:
  struct Posed {
    Palette palette;
    Capsule bone;
  };
  std::array<Posed, 2> poses_;
};

}  // namespace

ArmPoints make_arm_points(const WeldedSkin& skin, const Character& character, const Surface& arm,
                          const TriangleTree& resting_trunk, Side side, float cm_per_m) {
  const Humanoid& body = character.humanoid;
  const Joint hand = on(side, Joint::LeftHand);
  const LowOnArm is_low(character, side);
  std::vector<Candidate> candidates;
  vec4 hand_sum(0);
  for (int i = 0; i < count_of(skin.vertices); ++i) {
    const Joint part = skin.vertices[i].part;
    if (arm_of(part) != side || (part == on(side, Joint::LeftArm) && !is_low(skin.vertices[i])))
      continue;
    candidates.push_back({skin.vertices[i], skin.reference[i], i});
    if (part == hand) hand_sum += vec4(skin.reference[i], 1);
  }

  ArmPoints points{.vertices = pack(candidates)};
  std::vector<int> tested(skin.vertices.size(), -1);
  for (int i = 0; i < count_of(candidates); ++i) tested[candidates[i].welded] = i;
  for (const int welded : skin.index_of)
    points.vertex_of.push_back(welded < 0 ? -1 : tested[welded]);
  if (hand_sum.w > 0) {
    points.hand_middle_bone =
        vec3(inverse(body.reference_model[body.bones[hand]].matrix) * (hand_sum / hand_sum.w));
  }
  add_edge_middles(skin, tested, 8 / cm_per_m, candidates);
  // Loose weights can give an arm some of the flank, which no turn of the arm would free.
  std::erase_if(candidates, [&](const Candidate& point) {
    return resting_trunk.winding_number(point.vertex.rest) > 0.3f;
  });
  std::vector<Candidate> chosen = spread(candidates, point_spacing, cm_per_m);
  points.spread = pack(chosen);
  std::vector<Candidate> balls =
      fill_with_balls(skin, arm, palette_of(body.reference_model, character.inverse_rest),
                      spread(candidates, ball_spacing, cm_per_m), cm_per_m);
  points.balls = pack(balls);
  for (const Candidate& ball : balls) points.ball_radii_m.push_back(ball.radius_m);
  return points;
}

}  // namespace elbowroom
