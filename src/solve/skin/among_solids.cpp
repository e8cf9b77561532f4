#include "solve/skin/among_solids.hpp"

#include <algorithm>

namespace elbowroom {
namespace {

constexpr float held_spacing_cm = 4;

void add_held_against(const Solid& held, std::span<const vec3> points, const Solid& solid,
                      const ArmBones& bones, float margin_m, std::vector<SolidTouch>& found) {
  const Approach approach(solid.shape, bones);
  const auto add = [&](vec3 point, vec3 normal, float distance_m) {
    found.push_back({held.link(), point, normal, distance_m, -1, &held, &solid, solid.holder});
  };
  float least_m = margin_m;
  for (const vec3 point : points) {
    const auto [distance_m, normal] = approach.distance(held.link(), point);
    if (distance_m < margin_m) add(point, normal, distance_m);
    least_m = std::min(least_m, distance_m);
  }
  // A corner can come in between the points.
  const CapsuleOverlap whole = approach.overlap(held.link(), held.shape, margin_m);
  if (-whole.depth < least_m) add(whole.point, whole.normal, -whole.depth);
}

}  // namespace

AmongSolids::AmongSolids(PosedSkin& skin, const ModelPose& pose, const SurroundingsAt& surroundings)
    : skin_(skin), solids_(surroundings.solids(skin.model().character->humanoid, pose)) {
  for (const Side side : both_sides)
    bones_[side] = ArmBones::of(skin.model().character->humanoid, pose, side);
}

std::vector<SolidTouch> AmongSolids::of_arm(Side side, const SkinPoints& points,
                                            std::span<const float> radii_m, float margin_m) {
  std::vector<SolidTouch> found;
  if (solids_.empty()) return found;
  const std::span<const vec3> placed = skin_.place(side, points);
  Aabb reach = bounding_box(placed);
  reach.add(bones_[side].bounds());
  reach = reach.expanded(margin_m + (radii_m.empty() ? 0 : std::ranges::max(radii_m)));
  for (const Solid& solid : solids_) {
    if (solid.arm() == side || !reach.overlaps(solid.shape.bounds())) continue;
    const Approach approach(solid.shape, bones_[side]);
    const auto add = [&](Link link, vec3 point, vec3 normal, float distance_m, int index) {
      if (distance_m < margin_m)
        found.push_back({link, point, normal, distance_m, index, nullptr, &solid, solid.holder});
    };
    for (int index = 0; index < count_of(placed); ++index) {
      const auto [distance_m, normal] = approach.distance(points.link(index), placed[index]);
      add(points.link(index), placed[index], normal,
          distance_m - (radii_m.empty() ? 0 : radii_m[index]), index);
    }
    if (const auto& bone = approach.threading())
      add(bone->link, bone->overlap.point, bone->overlap.normal, -bone->overlap.depth, -1);
  }
  return found;
}

std::vector<SolidTouch> AmongSolids::of_held(Side side, float margin_m) {
  std::vector<SolidTouch> found;
  for (const Solid& held : solids_) {
    if (held.arm() != side) continue;
    const std::vector<vec3> points =
        surface_points(held.shape, held_spacing_cm / skin_.model().cm_per_m);
    std::vector<Proximity> on_trunk;
    skin_.trunk().find_near(points, {}, margin_m, on_trunk);
    for (const Proximity& near : on_trunk) {
      found.push_back({held.link(), points[near.point], near.normal, near.distance_m, -1, &held,
                       nullptr, near.part});
    }
    Aabb reach = held.shape.bounds().expanded(margin_m);
    reach.add(bones_[side].bounds());
    for (const Solid& solid : solids_) {
      if (solid.arm() != side && reach.overlaps(solid.shape.bounds()))
        add_held_against(held, points, solid, bones_[side], margin_m, found);
    }
  }
  return found;
}

}  // namespace elbowroom
