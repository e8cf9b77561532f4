#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "geometry/aabb.hpp"

namespace elbowroom {

/// A bounding volume hierarchy over boxes that stay where they are. Results are indices into the
/// boxes that it was built from, and empty boxes are in none.
class BoxTree {
 public:
  struct Hit {
    float distance = 0;
    int index = 0;
  };

  BoxTree() = default;
  explicit BoxTree(std::span<const Aabb> boxes);

  /// Appends those that overlap or touch `box`.
  void find(const Aabb& box, std::vector<int>& found) const;

  /// Every two that overlap or touch, once, with the lower index first.
  [[nodiscard]] std::vector<std::pair<int, int>> pairs() const;

  /// The first thing on `ray`. `distance_to(index)` says where the ray meets what is in that box,
  /// and is asked only about boxes that could hold the first.
  [[nodiscard]] std::optional<Hit> first_hit(
      const Ray& ray, const std::function<std::optional<float>(int)>& distance_to) const;

 private:
  /// In depth-first order, so that a branch's first child follows it.
  struct Node {
    Aabb box;
    int index = -1;  ///< Of a leaf's box.
    int end = 0;     ///< The first node that is not below this one.
  };

  void build(std::span<Node> leaves);
  void add_pairs(int a, int b, std::vector<std::pair<int, int>>& found) const;

  std::vector<Node> nodes_;
};

}  // namespace elbowroom
