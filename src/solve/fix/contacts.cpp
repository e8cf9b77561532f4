#include "solve/fix/contacts.hpp"

#include <algorithm>

#include "geometry/capsule.hpp"
#include "solve/skin/among_solids.hpp"

namespace elbowroom::fixing {
namespace {

/// Hands this close are touching. The tie between them fades out up to the second distance, so that
/// it doesn't switch on with a jolt.
constexpr vec2 touching_cm{1.2f, 4};

float tie_strength(float original_gap_cm) {
  return 1 - glm::smoothstep(touching_cm.x, touching_cm.y, original_gap_cm);
}

/// Hands that meet hold each other harder than a hand holds the hip that it rests on.
constexpr float meeting_weight = 5;  // Times the contacts' stiffness.
constexpr float resting_weight = 3;

/// A wall may have to stop a whole swing, with only the fingertips on it. The trunk is then as
/// firm, or the arm would be pressed into it instead.
constexpr float solid_firmness = 20;

/// An arm is taken out from behind skin no further off than this.
constexpr float furthest_exit_cm = 50;

enum class Probe : uint8_t { Balls, Points };

vec3 direction_of(WayRound way, const Moment& moment, Side side) {
  const vec3 outwards = moment.facing * x_axis * (side == Side::Left ? 1.0f : -1.0f);
  const vec3 forwards = moment.facing * z_axis;
  if (way == WayRound::Outside) return outwards;
  if (way != WayRound::Nearest)
    return normalize(0.25f * outwards + (way == WayRound::InFront ? forwards : -forwards));
  const auto& [elbow, wrist, hand] = moment.markers[side];
  const vec3 from_spine = (elbow + 2.0f * wrist + hand) / 4.0f - moment.spine_cm;
  return direction_or(flattened(from_spine, moment.facing * y_axis) + 3.0f * outwards, forwards);
}

/// Keeps the wrist on the side that the user chose, or it would slide back round to the nearest.
Touch fence(WayRound way, const Moment& moment, Side side) {
  constexpr float from_spine_cm = 15;
  const vec3 facing_way = conjugate(moment.facing) * direction_of(way, moment, side);
  const vec3 normal = moment.facing * round(facing_way);
  return {.side = side,
          .link = Link::Hand,
          .normal = normal,
          .offset_cm = dot(normal, moment.spine_cm) + from_spine_cm};
}

/// Touches of one pose.
class Finder {
 public:
  Finder(const Problem& problem, PosedSkin& skin, const Moment& moment, const Turn& turn,
         const Look& look)
      : skin_(skin),
        look_(look),
        cm_per_m_(skin.model().cm_per_m),
        pose_(to_model(problem.space.character().skeleton, problem.pose_at(moment, turn))),
        surroundings_{&problem.surroundings, problem.start_s + problem.time_of(moment)} {
    skin.set_pose(pose_);
    for (const Side side : both_sides) arms_[side] = TurnedArm(moment.arms[side], turn[side]);
  }

  /// Adds the touches of an arm on the trunk or the other arm.
  void add_near(Side side, bool on_other_arm, Probe probe, float margin_cm,
                std::vector<Touch>& touches) {
    const ArmPoints& arm = skin_.model().points[side];
    const SkinPoints& points = probe == Probe::Balls ? arm.balls : arm.spread;
    const auto radii_m = probe == Probe::Balls ? arm.ball_radii_m : std::span<const float>();
    const std::span<const vec3> placed = skin_.place(side, points);
    PosedSurface& surface = on_other_arm ? skin_.arm(other(side)) : skin_.trunk();
    std::vector<Proximity> found;
    // The balls find what is deep, but for a last few points that are caught on something.
    surface.find_near(placed, radii_m, margin_cm / cm_per_m_, found,
                      probe == Probe::Balls || look_.untangles ? Depths::Any : Depths::Shallow);
    for (Proximity& near : found) {
      const Link link = points.link(near.point);
      const float radius_m = radii_m.empty() ? 0 : radii_m[near.point];
      if (look_.holds_back && !on_other_arm)
        hold_back(side, link, placed[near.point], radius_m, near);
      const float gap_m = near.distance_m + slack_of(radius_m);
      const auto other_link = on_other_arm ? std::optional(link_of(near.part)) : std::nullopt;
      touches.push_back(make_touch(side, link, placed[near.point], other_link, near.normal, gap_m));
    }
  }

  /// Adds the touches of the arms on the surroundings, and of what they hold on anything.
  void add_surroundings(float margin_cm, SideMap<bool> may_move, std::vector<Touch>& touches) {
    if (surroundings_.empty()) return;
    AmongSolids among(skin_, pose_, surroundings_);
    const float margin_m = margin_cm / cm_per_m_;
    for (const Side side : both_sides) {
      const auto add = [&](const std::vector<SolidTouch>& found, std::span<const float> radii_m) {
        for (const SolidTouch& near : found) {
          const auto other_link =
              arm_of(near.part) ? std::optional(link_of(near.part)) : std::nullopt;
          if (!may_move[side] && !other_link) continue;
          const float radius_m = radii_m.empty() || near.index < 0 ? 0 : radii_m[near.index];
          touches.push_back(make_touch(side, near.link, near.point, other_link, near.normal,
                                       near.distance_m + slack_of(radius_m)));
        }
      };
      const ArmPoints& arm = skin_.model().points[side];
      add(among.of_arm(side, arm.balls, arm.ball_radii_m, margin_m), arm.ball_radii_m);
      if (look_.fine) add(among.of_arm(side, arm.spread, {}, margin_m), {});
      add(among.of_held(side, margin_m), {});
    }
  }

  /// If the arm is sunk, adds touches that take all of it clear of the trunk along `way`.
  void add_exits(Side side, vec3 way, std::vector<Touch>& touches) {
    std::vector<Touch> near;
    add_near(side, false, Probe::Balls, 0, near);
    if (std::ranges::none_of(near, [&](const Touch& touch) { return gap_cm(touch) < -0.5f; }))
      return;
    const ArmPoints& arm = skin_.model().points[side];
    const std::span<const vec3> placed = skin_.place(side, arm.balls);
    for (size_t i = 0; i < placed.size(); ++i) {
      const float exit_m = skin_.trunk().exit_distance(placed[i] - way * arm.ball_radii_m[i], way,
                                                       furthest_exit_cm / cm_per_m_);
      if (exit_m > 0)
        touches.push_back(
            make_touch(side, arm.balls.link(i), placed[i], std::nullopt, way, -exit_m));
    }
  }

  /// Of `touches`, the one where a hand is nearest to the trunk or the other hand.
  [[nodiscard]] std::optional<Touch> nearest_of_hand(const std::vector<Touch>& touches) const {
    std::optional<Touch> nearest;
    for (const Touch& touch : touches) {
      if (touch.link != Link::Hand || touch.other_link.value_or(Link::Hand) != Link::Hand) continue;
      if (!nearest || gap_cm(touch) < gap_cm(nearest)) nearest = touch;
    }
    return nearest;
  }

  /// Where the two hands are nearest, however far apart they are.
  [[nodiscard]] std::optional<Touch> nearest_between_hands() {
    const ArmPoints& left = skin_.model().points[Side::Left];
    const ArmPoints& right = skin_.model().points[Side::Right];
    const std::span<const vec3> lefts = skin_.place(Side::Left, left.balls);
    const std::span<const vec3> rights = skin_.place(Side::Right, right.balls);
    std::optional<Touch> nearest;
    float least_m = infinity;
    for (size_t a = 0; a < lefts.size(); ++a) {
      for (size_t b = 0; left.balls.link(a) == Link::Hand && b < rights.size(); ++b) {
        const float gap_m =
            distance(lefts[a], rights[b]) - left.ball_radii_m[a] - right.ball_radii_m[b];
        if (right.balls.link(b) != Link::Hand || gap_m >= least_m) continue;
        least_m = gap_m;
        nearest = make_touch(Side::Left, Link::Hand, lefts[a], Link::Hand,
                             direction_or(lefts[a] - rights[b], x_axis), gap_m);
      }
    }
    return nearest;
  }

  /// Whether it is a sunken point of one hand whose nearest way out is on through the other.
  [[nodiscard]] bool draws_hands_together(const Touch& touch) const {
    if (touch.link != Link::Hand || touch.other_link != Link::Hand || gap_cm(touch) > 0)
      return false;
    const TurnedArm& holder = arms_[other(touch.side)];
    const vec3 apart = arms_[touch.side].marker(marker_count - 1) - holder.marker(marker_count - 1);
    return dot(holder.frame(Link::Hand).rotation * touch.normal, apart) < 0;
  }

  [[nodiscard]] float gap_cm(const std::optional<Touch>& touch) const {
    return touch ? touch->gap_cm(arms_) : infinity;
  }

 private:
  /// Skin shrinks where a joint bends and a ball doesn't, so the skin's own points decide in the
  /// end.
  [[nodiscard]] float slack_of(float radius_m) const {
    return radius_m * (look_.fine ? 0.35f : 0.15f);
  }

  /// A sleeve that has slipped through a thin hem is outside again, or nearest to the hem's far
  /// side. What counts for it is the skin that it crossed on its way from its own bone.
  void hold_back(Side side, Link link, vec3 point, float radius_m, Proximity& near) {
    const TurnedArm& arm = arms_[side];
    const Capsule bone{arm.frame(link).position / cm_per_m_,
                       arm.marker(static_cast<int>(link) - 1) / cm_per_m_};
    const vec3 root = bone.at(bone.nearest_fraction(point));
    const bool already_leads_to_bone =
        dot(near.normal, root - point) > 0.3f * distance(root, point);
    if (already_leads_to_bone) return;
    if (const std::optional<Proximity> barrier = skin_.trunk().find_barrier(root, point)) {
      near.normal = barrier->normal;
      near.distance_m = barrier->distance_m - radius_m;
    }
  }

  [[nodiscard]] Touch make_touch(Side side, Link link, vec3 point_m, std::optional<Link> other_link,
                                 vec3 normal, float gap_m) const {
    const vec3 point = point_m * cm_per_m_;
    const Rigid holder = other_link ? arms_[other(side)].frame(*other_link) : Rigid{};
    normal = conjugate(holder.rotation) * normal;
    return {side,       link,
            other_link, arms_[side].frame(link).to_local(point),
            normal,     dot(normal, holder.to_local(point)) - gap_m * cm_per_m_};
  }

  PosedSkin& skin_;
  Look look_;
  float cm_per_m_;
  ModelPose pose_;
  SurroundingsAt surroundings_;
  SideMap<TurnedArm> arms_;
};

void add_tie(std::optional<Touch> touch, float original_gap_cm, float weight,
             std::vector<Touch>& touches) {
  if (!touch || tie_strength(original_gap_cm) <= 0) return;
  touch->tie = weight * tie_strength(original_gap_cm);
  touch->offset_cm += std::max(original_gap_cm, 0.0f);
  touches.push_back(*touch);
}

}  // namespace

std::vector<Touch> find_touches(const Problem& problem, PosedSkin& skin, const Moment& moment,
                                const Turn& turn, const Look& look) {
  Finder finder(problem, skin, moment, turn, look);
  const FixOptions& options = problem.options;
  const float margin_cm = look.margin_cm + options.clearance_cm;
  const auto add_near = [&](Side side, bool on_other_arm, std::vector<Touch>& touches) {
    finder.add_near(side, on_other_arm, Probe::Balls, margin_cm, touches);
    if (look.fine) finder.add_near(side, on_other_arm, Probe::Points, margin_cm, touches);
  };
  // While an arm is being taken out, nothing may hold it.
  const bool is_held = look.exits == Exits{};
  std::vector<Touch> touches;
  for (const Side side : both_sides) {
    if (!options.arms[side]) continue;
    std::vector<Touch> on_trunk;
    if (const std::optional<WayRound> exit = look.exits[side]) {
      finder.add_exits(side, direction_of(*exit, moment, side), on_trunk);
    } else {
      add_near(side, false, on_trunk);
    }
    if (is_held)
      add_tie(finder.nearest_of_hand(on_trunk), moment.closeness.resting_cm[side], resting_weight,
              touches);
    touches.insert(touches.end(), on_trunk.begin(), on_trunk.end());
    if (options.way != WayRound::Nearest && moment.is_sunk[side])
      touches.push_back(fence(options.way, moment, side));
  }
  const int without_solids = count_of(touches);
  finder.add_surroundings(margin_cm, options.arms, touches);
  if (look.fine && count_of(touches) > without_solids) {
    for (Touch& touch : touches) touch.firmness = solid_firmness;
  }
  if (!is_held) return touches;

  std::vector<Touch> on_arms;
  if (skin.arms_may_touch(margin_cm / skin.model().cm_per_m)) {
    for (const Side side : both_sides) add_near(side, true, on_arms);
  }
  if (look.untangles)
    std::erase_if(on_arms, [&](const Touch& touch) { return finder.draws_hands_together(touch); });
  touches.insert(touches.end(), on_arms.begin(), on_arms.end());
  if (tie_strength(moment.closeness.hands_cm) > 0) {
    const auto nearest =
        finder.nearest_of_hand(on_arms).or_else([&] { return finder.nearest_between_hands(); });
    add_tie(nearest, moment.closeness.hands_cm, meeting_weight, touches);
  }
  return touches;
}

bool has_parted_hands(const Problem& problem, PosedSkin& skin, const Moment& moment,
                      const Turn& turn) {
  if (moment.closeness.hands_cm > touching_cm.x) return false;
  Finder finder(problem, skin, moment, turn, {});
  return finder.gap_cm(finder.nearest_between_hands()) > 2 * touching_cm.x;
}

Closeness measure_closeness(const Problem& problem, PosedSkin& skin, const Moment& moment) {
  Finder finder(problem, skin, moment, {}, {});
  const float margin_cm = std::max(touching_cm.y, problem.options.clearance_cm);
  const bool arms_are_near = skin.arms_may_touch(margin_cm / skin.model().cm_per_m);
  Closeness closeness;
  for (const Side side : both_sides) {
    std::vector<Touch> touches;
    finder.add_near(side, false, Probe::Balls, margin_cm, touches);
    closeness.resting_cm[side] = finder.gap_cm(finder.nearest_of_hand(touches));
    for (const Touch& touch : touches)
      closeness.arms_cm = std::min(closeness.arms_cm, finder.gap_cm(touch));
    touches.clear();
    if (arms_are_near) finder.add_near(side, true, Probe::Points, margin_cm, touches);
    closeness.hands_cm =
        std::min(closeness.hands_cm, finder.gap_cm(finder.nearest_of_hand(touches)));
  }
  std::vector<Touch> on_solids;
  finder.add_surroundings(margin_cm, problem.options.arms, on_solids);
  for (const Touch& touch : on_solids) {
    if (!touch.other_link) closeness.arms_cm = std::min(closeness.arms_cm, finder.gap_cm(touch));
  }
  return closeness;
}

}  // namespace elbowroom::fixing
