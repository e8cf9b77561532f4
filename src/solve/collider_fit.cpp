#include "solve/collider_fit.hpp"

#include <algorithm>
#include <numeric>

#include "solve/skin_samples.hpp"

namespace elbowroom {
namespace {

/// Skin outside the capsules lets an arm sink in, while skin inside only leaves a gap.
constexpr float uncovered_weight = 2.5f;
/// Past this, a point pulls no harder: a hat's brim shouldn't inflate the whole head.
constexpr float outlier_m = 0.012f;
/// The upper arm's capsule starts this far down the bone. Above that is the armpit, whose skin
/// folds against the chest in any pose with the arm down.
constexpr float upper_arm_start = 0.75f;
constexpr size_t fewest_points = 8;

/// A capsule being fitted, in the reference pose.
struct Piece {
  std::string name;
  Joint part;
  Joint joint_a;
  Joint joint_b;
  Capsule capsule;
  /// Its ends stay between these distances along `axis`, so that it stays with its own bone.
  vec3 axis{0};
  vec2 reach{0};
};

struct Slab {
  vec3 axis;
  Aabb extent;  ///< Of the points, as (wide, deep, along).
  mat3 to_model;
};

/// Measures points round an axis, along the model's other two directions.
Slab measure(const std::vector<vec3>& points, vec3 axis) {
  const vec3 deep = perpendicular_to(axis);
  Slab slab{.axis = axis, .to_model = mat3(cross(deep, axis), deep, axis)};
  for (const vec3 point : points) slab.extent.add(point * slab.to_model);
  return slab;
}

/// Capsules that together should pass through a set of skin points.
class Group {
 public:
  explicit Group(float scale) : scale_(scale) {}

  /// Adds points, and a first guess at capsules along `axis` for them: one, or two side by side
  /// where the section is much longer one way than the other. `suffixes` name such a pair, first
  /// for the slab's wide direction and then for its deep one.
  void add(const Piece& piece, const std::vector<vec3>& points, vec3 axis,
           std::span<const char* const> suffixes = {}) {
    if (points.size() < fewest_points) return;
    for (const vec3 point : points) points_.push_back({point, piece.part});
    const Slab slab = measure(points, axis);
    const vec3 half = slab.extent.size() / 2.0f;
    const int longer = half.x >= half.y ? 0 : 1;
    const bool paired = !suffixes.empty() && half[longer] > 1.15f * half[1 - longer];
    const float radius = paired ? half[1 - longer] : (half.x + half.y) / 2;
    const vec3 reach = axis * std::max(half.z - 0.7f * radius, 0.25f * half.z);
    for (int i = 0; i < (paired ? 2 : 1); ++i) {
      const float aside = paired ? (half[longer] - radius) * (i == 0 ? 1.0f : -1.0f) : 0;
      const vec3 middle = slab.to_model * slab.extent.centre() + slab.to_model[longer] * aside;
      Piece& added = pieces_.emplace_back(piece);
      if (paired) added.name += suffixes[longer * 2 + i];
      added.capsule = {middle - reach, middle + reach, radius};
      added.axis = axis;
      // Neighbours overlap at their ends, but above the upper arm's capsule is the armpit.
      const bool is_upper_arm = on(Side::Left, piece.part) == Joint::LeftArm;
      const float inset = std::min(0.3f * radius, half.z);
      added.reach = {slab.extent.min.z + (is_upper_arm ? radius : inset),
                     slab.extent.max.z - inset};
      added.reach.y = std::max(added.reach.x, added.reach.y);
    }
  }

  /// Fits, then adds up to `extras` capsules where a belly, a beard or a hem still sticks out.
  std::vector<Piece> fit(int extras = 0) {
    if (extras > 0) measure_hull();
    refine();
    for (int extra = 0; extra < extras && !pieces_.empty(); ++extra) {
      const float before = misfit();
      const std::vector<Piece> without = pieces_;
      add_at_worst_bulge();
      refine();
      const float gain = before - misfit();
      if (gain < 0.1f * before || gain < squared(0.006f * scale_)) {
        pieces_ = without;
        break;
      }
    }
    return pieces_;
  }

 private:
  struct Point {
    vec3 position;
    Joint part;
  };
  struct Nearest {
    size_t piece = 0;
    float distance = infinity;
  };

  [[nodiscard]] Nearest nearest(vec3 point) const {
    Nearest best;
    for (size_t i = 0; i < pieces_.size(); ++i) {
      const float distance = pieces_[i].capsule.signed_distance(point);
      if (distance < best.distance) best = {i, distance};
    }
    return best;
  }

  [[nodiscard]] float weight(float distance) const {
    if (distance <= 0) return 1;
    return uncovered_weight * std::min(1.0f, outlier_m * scale_ / distance);
  }

  [[nodiscard]] float misfit() const {
    float sum = 0;
    for (const Point& point : points_) {
      const float distance = nearest(point.position).distance;
      sum += weight(distance) * squared(distance);
    }
    return sum / static_cast<float>(points_.size());
  }

  /// Gradient descent on the weighted squares of the points' distances from the capsules' union.
  /// Each step is the weighted mean of its points' pulls, so it needs no step size.
  void refine() {
    struct Pull {
      vec3 a{0}, b{0};
      float radius = 0, weight_a = 2, weight_b = 2;
    };
    for (int round = 0; round < 40; ++round) {
      std::vector<Pull> pulls(pieces_.size());
      for (const Point& point : points_) {
        const auto [index, distance] = nearest(point.position);
        const Capsule& capsule = pieces_[index].capsule;
        const float along = capsule.nearest_fraction(point.position);
        const float w = weight(distance);
        const vec3 force = direction_or(point.position - capsule.at(along), vec3(0)) * w * distance;
        Pull& pull = pulls[index];
        pull.a += force * (1 - along);
        pull.b += force * along;
        pull.radius += w * distance;
        pull.weight_a += w * (1 - along);
        pull.weight_b += w * along;
      }
      for (size_t i = 0; i < pieces_.size(); ++i) {
        Capsule& capsule = pieces_[i].capsule;
        const Pull& pull = pulls[i];
        capsule.a += 0.9f * pull.a / pull.weight_a;
        capsule.b += 0.9f * pull.b / pull.weight_b;
        capsule.radius = std::max(
            capsule.radius + 0.5f * pull.radius / (pull.weight_a + pull.weight_b), 0.005f * scale_);
        confine(pieces_[i]);
      }
    }
  }

  /// The points' furthest reach in each of 26 directions.
  void measure_hull() {
    for (int code = 0; code < 27; ++code) {
      const vec3 direction =
          direction_or(vec3(glm::ivec3(code, code / 3, code / 9) % 3 - 1), y_axis);
      float furthest = -infinity;
      for (const Point& point : points_)
        furthest = std::max(furthest, dot(point.position, direction));
      hull_.emplace_back(direction, furthest + 0.01f * scale_);
    }
  }

  /// No point holds a capsule back where a part is open, as at the neck, so it would swell there.
  void confine(Piece& piece) const {
    Capsule& capsule = piece.capsule;
    for (vec3* end : {&capsule.a, &capsule.b}) {
      const float along = dot(*end, piece.axis);
      *end += piece.axis * (std::clamp(along, piece.reach.x, piece.reach.y) - along);
      for (const auto& [direction, furthest] : hull_) {
        const float excess = std::max(dot(*end, direction) + capsule.radius - furthest, 0.0f);
        *end -= direction * (0.6f * excess);
        capsule.radius = std::max(capsule.radius - 0.2f * excess, 0.005f * scale_);
      }
    }
  }

  void add_at_worst_bulge() {
    const float neighbourhood = 0.1f * scale_;
    std::vector<std::pair<Point, float>> outside;
    for (const Point& point : points_) {
      const float distance = nearest(point.position).distance;
      if (distance > 0) outside.emplace_back(point, distance);
    }
    if (outside.empty()) return;
    const Point peak = std::ranges::max(outside, {}, [&](const auto& candidate) {
                         float bulk = 0;
                         for (const auto& [point, height] : outside) {
                           const float gap = distance(point.position, candidate.first.position);
                           bulk += gap < neighbourhood ? height : 0;
                         }
                         return bulk * candidate.second;
                       }).first;
    const Capsule& beneath = pieces_[nearest(peak.position).piece].capsule;
    const vec3 inwards =
        direction_or(beneath.at(beneath.nearest_fraction(peak.position)) - peak.position, -z_axis);
    const float radius = 0.6f * beneath.radius;
    const vec3 middle = peak.position + inwards * radius;
    const vec3 reach = direction_or(cross(inwards, y_axis), x_axis) * 0.3f * radius;
    const auto earlier = std::ranges::count(pieces_, peak.part, &Piece::part);
    pieces_.push_back({std::format("{}.{}", name_of(peak.part), earlier + 1),
                       peak.part,
                       peak.part,
                       peak.part,
                       {middle - reach, middle + reach, radius}});
  }

  float scale_;
  std::vector<Point> points_;
  std::vector<Piece> pieces_;
  std::vector<std::pair<vec3, float>> hull_;
};

class Fitter {
 public:
  explicit Fitter(const Character& character)
      : body_(character.humanoid), samples_(sample_skin(character)) {}

  std::vector<Collider> fit() {
    using enum Joint;
    fit_torso();
    fit_head();
    for (const Side side : both_sides) {
      fit_limb(on(side, LeftUpLeg), on(side, LeftLeg));
      fit_limb(on(side, LeftLeg), on(side, LeftFoot));
      const size_t first_of_arm = colliders_.size();
      fit_limb(on(side, LeftArm), on(side, LeftForeArm), upper_arm_start);
      fit_limb(on(side, LeftForeArm), on(side, LeftHand));
      fit_hand(side);
      for (Collider& collider : std::span(colliders_).subspan(first_of_arm)) {
        collider.only_in = CollisionMode::WholeArm;
      }
      add_wrist_sphere(side);
    }
    return colliders_;
  }

 private:
  static Piece piece_of(Joint joint) { return {name_of(joint), joint, joint, joint, {}}; }

  /// Moves the samples of `from` to `to`.
  void merge(Joint from, Joint to) {
    samples_[to].insert(samples_[to].end(), samples_[from].begin(), samples_[from].end());
    samples_[from].clear();
  }

  void keep(const std::vector<Piece>& pieces) {
    const auto anchor = [&](Joint joint, vec3 point) {
      const mat4& bone = body_.reference_model[body_.bones[joint]].matrix;
      return Anchor{joint, transform_point(inverse(bone), point)};
    };
    for (const Piece& piece : pieces) {
      colliders_.push_back({piece.name, piece.part, anchor(piece.joint_a, piece.capsule.a),
                            anchor(piece.joint_b, piece.capsule.b), piece.capsule.radius});
    }
  }

  void fit_torso() {
    using enum Joint;
    constexpr std::array suffixes{".Left", ".Right", ".Front", ".Back"};
    const Joint chest = mapped_parent(body_.bones, Neck).value_or(Spine);
    for (const Side side : both_sides) {
      // Skin beyond the shoulder joint folds down with the arm.
      const vec3 shoulder =
          body_.reference_position(on(side, LeftArm)) - body_.reference_position(chest);
      std::erase_if(samples_[on(side, LeftShoulder)], [&](vec3 point) {
        return std::abs(point.x - body_.reference_position(chest).x) > 0.8f * std::abs(shoulder.x);
      });
      merge(on(side, LeftShoulder), chest);
    }
    Group torso(body_.scale);
    for (const Joint joint : {Hips, Spine, Spine1, Spine2}) {
      torso.add(piece_of(joint), outermost_round_line(samples_[joint], vec3(0), y_axis), -y_axis,
                suffixes);
    }
    torso.add(piece_of(Neck), outermost_round_line(samples_[Neck], vec3(0), y_axis), y_axis);
    keep(torso.fit(4));
  }

  void fit_head() {
    merge(Joint::HeadTopEnd, Joint::Head);
    Group head(body_.scale);
    head.add(piece_of(Joint::Head), outermost_round_middle(samples_[Joint::Head]), y_axis);
    keep(head.fit(4));
  }

  void fit_limb(Joint joint, Joint next, float start = 0) {
    const vec3 from = body_.reference_position(joint);
    const vec3 bone = body_.reference_position(next) - from;
    std::vector<vec3>& points = samples_[joint];
    if (start > 0) {
      std::erase_if(points, [&](vec3 p) { return dot(p - from, bone) < start * dot(bone, bone); });
    }
    // A cape or a sleeve that hangs from a limb gives way, and shouldn't swell its capsule.
    const Capsule line{from, from + bone};
    if (!points.empty()) {
      std::ranges::sort(points, {}, [&](vec3 point) { return line.signed_distance(point); });
      const float furthest = 1.6f * line.signed_distance(points[points.size() / 3]);
      std::erase_if(points, [&](vec3 point) {
        return arm_of(joint) && line.signed_distance(point) > furthest;
      });
    }
    Group limb(body_.scale);
    limb.add(piece_of(joint), outermost_round_line(points, from, from + bone),
             direction_or(bone, y_axis));
    keep(limb.fit());
  }

  /// Each bundle of fingers gets a capsule from its first joint to its last, which shortens as
  /// they curl. The palm is flat, so it gets two.
  void fit_hand(Side side) {
    using enum Joint;
    const Joint hand = on(side, LeftHand);
    const auto fit_fingers = [&](std::string_view name, std::initializer_list<Joint> bases) {
      std::optional<Piece> piece;
      for (const Joint left_base : bases) {
        const Joint base = on(side, left_base);
        if (!body_.has(base)) continue;
        if (!piece) piece = {name_of(hand) + std::string(name), hand, base, base, {}};
        for (auto joint = std::optional(base); joint; joint = next_after(*joint)) {
          if (*joint != piece->joint_a) merge(*joint, piece->joint_a);
          if (base == piece->joint_a && body_.can_turn(*joint)) piece->joint_b = *joint;
        }
      }
      if (piece) fit_flat(*piece, piece->joint_a);
    };
    fit_flat(piece_of(hand), hand);
    fit_fingers(".Thumb", {LeftHandThumb1});
    fit_fingers(".Index", {LeftHandIndex1, LeftHandMiddle1});
    fit_fingers(".Ring", {LeftHandRing1, LeftHandPinky1});
  }

  void fit_flat(const Piece& piece, Joint joint) {
    constexpr std::array suffixes{".Top", ".Bottom", ".Front", ".Back"};
    const vec3 axis = body_.rotation(body_.reference_model, joint) * body_.long_axes[joint];
    // On a hand with all its fingers, each bundle is narrow enough for one capsule.
    const bool is_mitten =
        joint == piece.part || !body_.has(on(*side_of(joint), Joint::LeftHandRing1));
    const bool is_thumb = on(Side::Left, joint) == Joint::LeftHandThumb1;
    Group group(body_.scale);
    group.add(piece, outermost_round_middle(samples_[joint]), axis,
              is_mitten && !is_thumb ? std::span(suffixes) : std::span<const char* const>());
    keep(group.fit());
  }

  /// The classic pass knows a hand only as a sphere at the wrist.
  void add_wrist_sphere(Side side) {
    const Joint hand = on(side, Joint::LeftHand);
    const vec3 wrist = body_.reference_position(hand);
    std::vector<float> reaches;
    for (const vec3 point : samples_[hand]) reaches.push_back(distance(point, wrist));
    std::ranges::sort(reaches);
    const float radius = reaches.empty() ? 0.055f * body_.scale : reaches[reaches.size() / 3];
    colliders_.push_back(
        {name_of(hand) + ".Sphere", hand, {hand}, {hand}, radius, CollisionMode::Classic});
  }

  const Humanoid& body_;
  JointMap<std::vector<vec3>> samples_;
  std::vector<Collider> colliders_;
};

}  // namespace

std::vector<Collider> fit_colliders(const Character& character) {
  if (character.meshes.empty()) return classic_colliders(character.humanoid);
  return Fitter(character).fit();
}

}  // namespace elbowroom
