#include "geometry/triangle_tree.hpp"

#include <algorithm>
#include <array>

namespace elbowroom {
namespace {

constexpr int leaf_faces = 4;
constexpr int max_depth = 64;  // Median splits keep the depth near log2 of the face count.

float entry_distance(const Aabb& box, vec3 origin, vec3 inverse_direction) {
  const vec3 to_min = (box.min - origin) * inverse_direction;
  const vec3 to_max = (box.max - origin) * inverse_direction;
  const vec3 enters = min(to_min, to_max);
  const vec3 leaves = max(to_min, to_max);
  const float entry = std::max({enters.x, enters.y, enters.z, 0.0f});
  return entry <= std::min({leaves.x, leaves.y, leaves.z}) * 1.00001f ? entry : infinity;
}

}  // namespace

struct TriangleTree::Item {
  vec3 centre;
  Face face;
};

TriangleTree::TriangleTree(std::span<const vec3> positions, std::span<const Face> faces) {
  std::vector<Item> items;
  items.reserve(faces.size());
  for (const Face& face : faces) items.push_back({triangle_of(face, positions).centre(), face});
  if (!items.empty()) build(items);
  refit(positions);
}

void TriangleTree::build(std::span<Item> items) {
  const size_t index = nodes_.size();
  nodes_.emplace_back();
  if (items.size() <= leaf_faces) {
    nodes_[index] = {.first = count_of(faces_), .count = count_of(items)};
    for (const Item& item : items) faces_.push_back(item.face);
    return;
  }
  Aabb centres;
  for (const Item& item : items) centres.add(item.centre);
  const vec3 size = centres.size();
  const int axis = size.x > size.y && size.x > size.z ? 0 : (size.y > size.z ? 1 : 2);
  const int half = (count_of(items) / 2 + leaf_faces - 1) / leaf_faces * leaf_faces;
  std::ranges::nth_element(items, items.begin() + half, {},
                           [axis](const Item& item) { return item.centre[axis]; });
  build(items.first(half));
  nodes_[index].first = count_of(nodes_);
  build(items.subspan(half));
}

void TriangleTree::refit(std::span<const vec3> positions) {
  positions_.assign(positions.begin(), positions.end());
  patches_.clear();
  for (int index = count_of(nodes_) - 1; index >= 0; --index) {
    Node& node = nodes_[index];
    Aabb box;
    if (node.count == 0) {
      box = nodes_[index + 1].box;
      box.add(nodes_[node.first].box);
    }
    for (int face = node.first; face < node.first + node.count; ++face) {
      for (const uint32_t vertex : faces_[face]) box.add(positions_[vertex]);
    }
    node.box = box;
  }
}

void TriangleTree::refit_patches() const {
  patches_.resize(nodes_.size());
  for (int index = count_of(nodes_) - 1; index >= 0; --index) {
    const Node& node = nodes_[index];
    Patch sum;
    const auto add = [&sum](const Patch& patch) {
      sum.weighted_centre += patch.weighted_centre;
      sum.area += patch.area;
      sum.area_vector += patch.area_vector;
    };
    if (node.count == 0) {
      add(patches_[index + 1]);
      add(patches_[node.first]);
    }
    for (int face = node.first; face < node.first + node.count; ++face) {
      const Triangle corners = triangle(face);
      const vec3 area_vector = corners.area_vector();
      const float area = length(area_vector);
      add({corners.centre() * area, area, area_vector});
    }
    patches_[index] = sum;
  }
}

/// Visits, nearest box first, the faces of each leaf whose `bound` is below `limit`, which `visit`
/// may lower.
template <class Bound, class Visit>
void TriangleTree::search(const float& limit, Bound bound, Visit visit) const {
  if (nodes_.empty()) return;
  struct Pending {
    int node;
    float bound;
  };
  std::array<Pending, max_depth> stack;
  int height = 0;
  stack[height++] = {0, bound(nodes_[0].box)};
  while (height > 0) {
    const Pending pending = stack[--height];
    if (pending.bound >= limit) continue;
    const Node& node = nodes_[pending.node];
    if (node.count > 0) {
      for (int face = node.first; face < node.first + node.count; ++face) visit(face);
      continue;
    }
    const Pending left{pending.node + 1, bound(nodes_[pending.node + 1].box)};
    const Pending right{node.first, bound(nodes_[node.first].box)};
    const bool left_first = left.bound < right.bound;
    stack[height++] = left_first ? right : left;
    stack[height++] = left_first ? left : right;
  }
}

std::optional<NearestPoint> TriangleTree::nearest(vec3 point, float within) const {
  std::optional<NearestPoint> best;
  float limit = squared(within);
  search(
      limit, [&](const Aabb& box) { return box.distance_squared(point); },
      [&](int face) {
        const Triangle corners = triangle(face);
        const vec3 weights = nearest_weights(corners, point);
        const vec3 on_face = corners.at(weights);
        const float square = length_squared(point - on_face);
        if (square >= limit) return;
        limit = square;
        best = {.point = on_face, .weights = weights, .face = face};
      });
  if (best) best->distance = std::sqrt(limit);
  return best;
}

std::optional<RayHit> TriangleTree::first_hit(const Ray& ray, float within) const {
  std::optional<RayHit> best;
  // Finite, so that a ray in the plane of a box's side gives 0 and not 0 · ∞.
  const vec3 inverse_direction = clamp(1.0f / ray.direction, -1e30f, 1e30f);
  search(
      within, [&](const Aabb& box) { return entry_distance(box, ray.origin, inverse_direction); },
      [&](int face) {
        const auto distance = intersect(ray, triangle(face));
        if (!distance || *distance >= within) return;
        within = *distance;
        best = {*distance, face};
      });
  return best;
}

float TriangleTree::winding_number(vec3 point) const {
  if (nodes_.empty()) return 0;
  if (patches_.empty()) refit_patches();
  float total = 0;
  std::array<int, max_depth> stack;
  int height = 0;
  stack[height++] = 0;
  while (height > 0) {
    const int index = stack[--height];
    const Node& node = nodes_[index];
    const Patch& patch = patches_[index];
    if (patch.area == 0) continue;
    const vec3 offset = patch.weighted_centre / patch.area - point;
    const float square = length_squared(offset);
    if (square > 1.2f * length_squared(node.box.size())) {
      total += dot(offset, patch.area_vector) / (square * std::sqrt(square));
    } else if (node.count == 0) {
      stack[height++] = index + 1;
      stack[height++] = node.first;
    } else {
      for (int face = node.first; face < node.first + node.count; ++face) {
        total += solid_angle(triangle(face), point);
      }
    }
  }
  return total / (4 * pi);
}

}  // namespace elbowroom
