#pragma once

#include <set>
#include <string>

#include "rig/body_parts.hpp"

namespace elbowroom {

/// A frame clips when skin is deeper than this, on a person of 1.75 m.
inline constexpr float default_tolerance_cm = 1;

struct CheckOptions {
  float tolerance_cm = default_tolerance_cm;
  PartSet parts = whole_body;  ///< An arm includes its fingers here.

  bool operator==(const CheckOptions&) const = default;
};

/// Skin that is no obstacle and needs no fixing, such as hair or a cape. A joint's name stands for
/// the skin that it and the bones below it move most.
struct IgnoredSkin {
  std::set<std::string> meshes;
  std::set<std::string> materials;
  std::set<std::string> joints;

  bool operator==(const IgnoredSkin&) const = default;
};

}  // namespace elbowroom
