#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/lanes.hpp"
#include "geometry/triangle.hpp"

namespace elbowroom {

struct NearestPoint {
  vec3 point{0};
  vec3 weights{0};  ///< Of the face's corners.
  float distance = 0;
  int face = 0;  ///< Into `TriangleTree::faces()`.
};

struct RayHit {
  float distance = 0;
  int face = 0;  ///< Into `TriangleTree::faces()`.
};

/// A bounding volume hierarchy over a mesh that deforms: built once, and refitted for each pose.
class TriangleTree {
 public:
  TriangleTree() = default;
  TriangleTree(std::span<const vec3> positions, std::span<const Face> faces);

  void refit(std::span<const vec3> positions);

  /// The faces that went in, in another order.
  [[nodiscard]] std::span<const Face> faces() const { return faces_; }
  [[nodiscard]] Triangle triangle(int face) const;
  [[nodiscard]] Aabb bounds() const;

  /// A good `guess` at the face, such as the answer for a point nearby, makes the search quicker.
  [[nodiscard]] std::optional<NearestPoint> nearest(vec3 point, float within = infinity,
                                                    int guess = 0) const;
  [[nodiscard]] std::optional<RayHit> first_hit(const Ray& ray, float within = infinity) const;

  /// How many times the surface wraps `point`: near 1 inside and 0 outside, even where the mesh
  /// has holes, and more where layers overlap.
  [[nodiscard]] float winding_number(vec3 point) const;

 private:
  struct Node {
    lanes::Groups groups;
    /// A node's index, which is higher than this one's, or the complement of a leaf's.
    std::array<int, lanes::width> children{};
    int count = 0;
  };
  struct Item;

  int build(std::span<Item> items);
  template <class Measure>
  std::optional<RayHit> search(float limit, std::optional<int> guess, Measure measure) const;

  std::vector<Face> faces_;
  std::vector<Node> nodes_;
  /// Leaf i holds the faces from `lanes::width` · i. Only the last may be short.
  std::vector<lanes::Triangles> leaves_;
};

}  // namespace elbowroom
