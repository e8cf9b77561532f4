#pragma once

#include "rig/body_parts.hpp"

namespace elbowroom {

/// The pieces into which the skin is cut. None is tested against itself, so the fold of an elbow or
/// a knee is never reported. The limbs come in the order of `Limb`.
enum class Region : uint8_t { LeftArm, RightArm, LeftLeg, RightLeg, Head, Trunk };
inline constexpr std::array all_regions{Region::LeftArm,  Region::RightArm, Region::LeftLeg,
                                        Region::RightLeg, Region::Head,     Region::Trunk};
template <class T>
using RegionMap = EnumMap<Region, T, count_of(all_regions)>;

constexpr Region region_of(Limb limb) { return static_cast<Region>(limb); }
constexpr Region arm_region(Side side) { return region_of(arm_on(side)); }
constexpr bool is_arm(Region region) { return region <= Region::RightArm; }

constexpr std::optional<Limb> as_limb(Region region) {
  return region < Region::Head ? std::optional(static_cast<Limb>(region)) : std::nullopt;
}

/// The clavicles and the neck belong to the trunk.
constexpr Region region_of(Joint joint) {
  if (joint == Joint::Head || joint == Joint::HeadTopEnd) return Region::Head;
  if (!side_of(joint) || on(Side::Left, joint) == Joint::LeftShoulder) return Region::Trunk;
  return region_of(*limb_of(joint));
}

/// The regions that these parts have skin in.
constexpr RegionMap<bool> regions_of(const PartSet& parts) {
  using enum BodyPart;
  return {{parts[LeftArm] || parts[LeftFingers], parts[RightArm] || parts[RightFingers],
           parts[LeftLeg], parts[RightLeg], parts[Head], parts[Hips] || parts[Spine]}};
}

}  // namespace elbowroom
