#include "solve/skin/posed_skin.hpp"

#include "base/parallel.hpp"

namespace elbowroom {
namespace {

/// The winding number above which a point is inside. It is 0.5 in the mouth of an opening, such as
/// a sleeve's or a hem's, and just inside that is not yet clipping.
constexpr float inside_winding = 0.72f;
/// How far from a point whose winding number is known another may take its side from it.
constexpr float trusted_cm = 6;
constexpr float longest_look_cm = 12;

int nearest_corner(const TriangleTree& tree, const NearestPoint& nearest) {
  return static_cast<int>(tree.faces()[nearest.face][largest_axis(nearest.weights)]);
}

}  // namespace

/// Tells inside from outside along a run of points. Winding numbers are costly, so a point takes
/// its side from the one before when no skin can lie between them.
class PosedSurface::SideFinder {
 public:
  SideFinder(const TriangleTree& tree, float m_per_cm) : tree_(tree), m_per_cm_(m_per_cm) {}

  /// Whether the last point's empty ball holds this one, with `margin_m` to spare, outside.
  [[nodiscard]] bool is_far_outside(vec3 point, float margin_m) const {
    return !inside_ && free_m_ > margin_m &&
           length_squared(point - last_) < squared(free_m_ - margin_m) && is_trusted(point);
  }

  /// `free_m` is the point's distance from the skin, or less.
  bool is_inside(vec3 point, float free_m) {
    if (distance(point, last_) >= free_m + free_m_ || !is_trusted(point)) {
      const float winding = tree_.winding_number(point);
      inside_ = winding > inside_winding;
      anchor_ = point;
      // Near an opening the winding number changes with no skin in between.
      const float certainty =
          inside_ ? (winding - inside_winding) / 0.2f : (inside_winding - winding) / 0.3f - 0.4f;
      trusted_m_ = std::clamp(certainty, 0.0f, 2.0f) * trusted_cm * m_per_cm_;
    }
    last_ = point;
    free_m_ = free_m;
    return inside_;
  }

 private:
  [[nodiscard]] bool is_trusted(vec3 point) const {
    return length_squared(point - anchor_) < squared(trusted_m_);
  }

  const TriangleTree& tree_;
  float m_per_cm_;
  vec3 last_{0};
  vec3 anchor_{0};
  float free_m_ = 0;
  float trusted_m_ = 0;
  bool inside_ = false;
};

PosedSurface::PosedSurface(const Surface& surface, const Palette& palette, float cm_per_m)
    : surface_(surface),
      palette_(palette),
      m_per_cm_(1 / cm_per_m),
      all_(surface.all),
      outer_(surface.outer) {}

const TriangleTree& PosedSurface::all() {
  if (!std::exchange(has_all_, true)) {
    surface_.vertices.pose(palette_, positions_);
    all_.refit(positions_);
  }
  return all_;
}

const TriangleTree& PosedSurface::outer() {
  const TriangleTree& every_layer = all();
  if (outer_.faces().empty()) return every_layer;
  if (!std::exchange(has_outer_, true)) outer_.refit(positions_);
  return outer_;
}

template <class Skip, class Visit>
void PosedSurface::visit_near(std::span<const vec3> points, std::span<const float> radii_m,
                              float gap_m, Skip skip, Visit visit) {
  const TriangleTree& tree = all();
  const Aabb bounds = tree.bounds();

  SideFinder sides(tree, m_per_cm_);
  std::optional<NearestPoint> nearest;
  std::optional<NearestPoint> way_out;
  for (int index = 0; index < count_of(points); ++index) {
    const vec3 point = points[index];
    const float radius_m = radii_m.empty() ? 0 : radii_m[index];
    const float margin_m = gap_m + radius_m;
    const float look_m = margin_m + longest_look_cm * m_per_cm_;
    if (bounds.distance_squared(point) > squared(margin_m) ||
        sides.is_far_outside(point, margin_m) || skip(point))
      continue;
    nearest = tree.nearest(point, look_m, nearest ? nearest->face : 0);
    const bool inside = sides.is_inside(point, nearest ? nearest->distance : look_m);
    if (!inside && (!nearest || nearest->distance >= margin_m)) continue;

    // A face that is usually hidden may be on the outside in this one.
    const auto leads_out = [&] {
      const vec3 beyond =
          nearest->point + direction_or(nearest->point - point, vec3(0)) * (0.1f * m_per_cm_);
      return tree.winding_number(beyond) < inside_winding;
    };
    bool is_known = nearest && (!inside || &outer() == &tree);
    if (!is_known) {
      way_out = outer().nearest(point, infinity, way_out ? way_out->face : 0);
      is_known = nearest && way_out->distance > nearest->distance + 0.3f * m_per_cm_ && leads_out();
    }
    const TriangleTree& visible = is_known ? tree : outer();
    const NearestPoint& on_skin = is_known ? *nearest : *way_out;
    const float sign = inside ? -1 : 1;
    const vec3 normal = on_skin.distance > 1e-3f * m_per_cm_
                            ? (point - on_skin.point) * (sign / on_skin.distance)
                            : direction_or(visible.triangle(on_skin.face).area_vector(), y_axis);
    visit(Proximity{index, sign * on_skin.distance - radius_m, normal,
                    nearest_corner(visible, on_skin)});
  }
}

void PosedSurface::find_near(std::span<const vec3> points, std::span<const float> radii_m,
                             float margin_m, std::vector<Proximity>& found) {
  visit_near(
      points, radii_m, margin_m, [](vec3) { return false; },
      [&](const Proximity& near) { found.push_back(near); });
}

std::optional<Proximity> PosedSurface::find_deepest(std::span<const vec3> points, float least_m) {
  std::optional<Proximity> deepest;
  NearestPoint witness{.point = vec3(infinity)};
  // A point that near to any of the outer skin is no deeper, whichever side of it it is on.
  const auto is_shallow = [&](vec3 point) {
    if (least_m == 0) return false;
    if (length_squared(point - witness.point) <= squared(least_m)) return true;
    const std::optional<NearestPoint> near = outer().nearest(point, least_m, witness.face);
    witness = near.value_or(witness);
    return near.has_value();
  };
  visit_near(points, {}, 0, is_shallow, [&](const Proximity& near) {
    if (-near.distance_m <= least_m) return;
    least_m = -near.distance_m;
    deepest = near;
  });
  return deepest;
}

std::optional<Proximity> PosedSurface::find_barrier(vec3 from, vec3 point) {
  const Ray ray{from, direction_or(point - from, y_axis)};
  const std::optional<RayHit> hit = outer().first_hit(ray, distance(from, point));
  if (!hit) return std::nullopt;
  const vec3 normal = direction_or(outer().triangle(hit->face).area_vector(), -ray.direction);
  if (dot(normal, ray.direction) >= 0) return std::nullopt;
  return Proximity{.distance_m = dot(point - ray.at(hit->distance), normal),
                   .normal = normal,
                   .vertex = static_cast<int>(outer().faces()[hit->face][0])};
}

float PosedSurface::exit_distance(vec3 point, vec3 direction, float furthest_m) {
  const auto hit = all().first_hit({point + direction * furthest_m, -direction}, furthest_m);
  return hit ? furthest_m - hit->distance : 0;
}

PosedSkin::PosedSkin(const SkinModel& model)
    : model_(model),
      trunk_(model.trunk, palette_, model.cm_per_m),
      arms_{{PosedSurface(model.arms[Side::Left], palette_, model.cm_per_m),
             PosedSurface(model.arms[Side::Right], palette_, model.cm_per_m)}} {}

void PosedSkin::set_pose(const ModelPose& pose) {
  fill_palette(pose, model_.character->inverse_rest, palette_);
  trunk_.forget_pose();
  for (const Side side : both_sides) {
    arms_[side].forget_pose();
    shoulders_[side] = model_.character->humanoid.position(pose, on(side, Joint::LeftArm));
  }
}

std::span<const vec3> PosedSkin::place(Side side, const SkinPoints& points) {
  points.pose(palette_, placed_[side]);
  return placed_[side];
}

bool PosedSkin::arms_may_touch(float margin_m) const {
  SideMap<Aabb> bounds;
  std::vector<vec3> positions;
  for (const Side side : both_sides) {
    const ArmPoints& points = model_.points[side];
    points.balls.pose(palette_, positions);
    for (size_t i = 0; i < positions.size(); ++i) {
      bounds[side].add(Aabb{positions[i], positions[i]}.expanded(points.ball_radii_m[i]));
    }
  }
  // The balls leave out the top of the upper arm, and some of the skin.
  SideMap<Aabb> whole = bounds;
  for (const Side side : both_sides) {
    whole[side].add(Aabb{shoulders_[side], shoulders_[side]}.expanded(8 / model_.cm_per_m));
  }
  const float slack_m = margin_m + 5 / model_.cm_per_m;
  return bounds[Side::Left].expanded(slack_m).overlaps(whole[Side::Right]) ||
         bounds[Side::Right].expanded(slack_m).overlaps(whole[Side::Left]);
}

void SkinPool::for_each(int count, const std::function<void(int, PosedSkin&)>& work) {
  parallel_for(count, [&](int index) {
    std::unique_ptr<PosedSkin> skin;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      skin = std::move(idle_.back());
      idle_.pop_back();
    }
    if (!skin) skin = std::make_unique<PosedSkin>(model_);
    work(index, *skin);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(skin));
  });
}

}  // namespace elbowroom
