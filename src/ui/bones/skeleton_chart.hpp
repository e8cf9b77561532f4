#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rig/bone_map.hpp"

namespace elbowroom::ui {

/// A flat picture of a skeleton at rest, in which bones can be clicked. It can be zoomed and
/// panned.
class SkeletonChart {
 public:
  SkeletonChart() = default;
  explicit SkeletonChart(const Skeleton& skeleton);

  /// Gives the bone that was clicked.
  std::optional<int> draw(vec2 size, const BoneMap& bones, Joint selected);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  void navigate(vec2 middle, float pixels_per_unit);

  std::vector<std::string> names_;
  std::vector<int> parents_;
  std::vector<vec2> places_;  ///< Round (0, 0), with Y down.
  vec2 extent_{1};
  vec2 centre_{0};
  float zoom_ = 1;
};

}  // namespace elbowroom::ui
