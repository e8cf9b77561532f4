#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/aabb.hpp"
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
  [[nodiscard]] Triangle triangle(int face) const { return triangle_of(faces_[face], positions_); }
  [[nodiscard]] Aabb bounds() const { return nodes_.empty() ? Aabb{} : nodes_[0].box; }

  [[nodiscard]] std::optional<NearestPoint> nearest(vec3 point, float within = infinity) const;
  [[nodiscard]] std::optional<RayHit> first_hit(const Ray& ray, float within = infinity) const;

  /// How many times the surface wraps `point`: near 1 inside and 0 outside, even where the mesh
  /// has holes, and more where layers overlap.
  [[nodiscard]] float winding_number(vec3 point) const;

 private:
  /// A branch's first child follows it directly.
  struct Node {
    Aabb box;
    int first = 0;  ///< A leaf's first face, or a branch's second child.
    int count = 0;  ///< A leaf's faces; 0 for a branch.
  };
  /// A node's faces seen from afar: one small flat patch.
  struct Patch {
    vec3 weighted_centre{0};
    float area = 0;
    vec3 area_vector{0};
  };
  struct Item;

  void build(std::span<Item> items);
  void refit_patches() const;
  template <class Bound, class Visit>
  void search(const float& limit, Bound bound, Visit visit) const;

  std::vector<vec3> positions_;
  std::vector<Face> faces_;
  std::vector<Node> nodes_;
  // Made by the first winding number after a refit, so a tree belongs to one thread at a time.
  mutable std::vector<Patch> patches_;
};

}  // namespace elbowroom
