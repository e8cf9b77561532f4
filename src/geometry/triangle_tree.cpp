#include "geometry/triangle_tree.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace elbowroom {
namespace {

using lanes::width;

/// A tree of a billion faces is under 12 levels deep.
constexpr int stack_size = 12 * width;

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
  leaves_.resize((faces_.size() + width - 1) / width);
  refit(positions);
}

int TriangleTree::build(std::span<Item> items) {
  // Halves each part along its longest side, at a whole number of subtrees, until it is one.
  size_t subtree = width;
  while (subtree * width < items.size()) subtree *= width;
  std::vector<std::span<Item>> parts{items};
  for (size_t i = 0; i < parts.size();) {
    const std::span<Item> part = parts[i];
    if (part.size() <= subtree) {
      ++i;
      continue;
    }
    Aabb centres;
    for (const Item& item : part) centres.add(item.centre);
    const int axis = largest_axis(centres.size());
    const size_t half = (part.size() + subtree - 1) / subtree / 2 * subtree;
    std::ranges::nth_element(part, part.begin() + static_cast<ptrdiff_t>(half), {},
                             [axis](const Item& item) { return item.centre[axis]; });
    parts[i] = part.subspan(half);
    parts.insert(parts.begin() + static_cast<ptrdiff_t>(i), part.first(half));
  }

  const int index = count_of(nodes_);
  nodes_.push_back({.count = count_of(parts)});
  for (int lane = count_of(parts); lane < width; ++lane) nodes_[index].groups.clear(lane);
  for (int lane = 0; lane < count_of(parts); ++lane) {
    const bool is_leaf = parts[lane].size() <= width;
    const int child = is_leaf ? ~(count_of(faces_) / width) : build(parts[lane]);
    nodes_[index].children[lane] = child;
    for (const Item& item : is_leaf ? parts[lane] : std::span<Item>()) faces_.push_back(item.face);
  }
  return index;
}

void TriangleTree::refit(std::span<const vec3> positions) {
  for (size_t face = 0; face < leaves_.size() * width; ++face) {
    // A short leaf is filled up with points.
    const bool is_filler = face >= faces_.size();
    const Face& corners = is_filler ? faces_.back() : faces_[face];
    lanes::Triangles& leaf = leaves_[face / width];
    const auto lane = static_cast<int>(face % width);
    leaf.a.set(lane, positions[corners[0]]);
    leaf.b.set(lane, positions[corners[is_filler ? 0 : 1]]);
    leaf.c.set(lane, positions[corners[is_filler ? 0 : 2]]);
  }
  for (Node& node : nodes_ | std::views::reverse) {
    for (int lane = 0; lane < node.count; ++lane) {
      const int child = node.children[lane];
      child >= 0 ? summarise(nodes_[child].groups, node.groups, lane)
                 : summarise(leaves_[~child], node.groups, lane);
    }
  }
}

Triangle TriangleTree::triangle(int face) const {
  const lanes::Triangles& leaf = leaves_[face / width];
  return {leaf.a[face % width], leaf.b[face % width], leaf.c[face % width]};
}

Aabb TriangleTree::bounds() const {
  Aabb box;
  for (int lane = 0; !nodes_.empty() && lane < nodes_[0].count; ++lane) {
    box.add({nodes_[0].groups.min[lane], nodes_[0].groups.max[lane]});
  }
  return box;
}

/// The face with the least measure below `limit`. A group's measure is no more than its faces'.
template <class Measure>
std::optional<RayHit> TriangleTree::search(float limit, std::optional<int> guess,
                                           Measure measure) const {
  if (nodes_.empty()) return std::nullopt;
  std::optional<RayHit> best;
  const auto visit_leaf = [&](int leaf) {
    const lanes::Floats measures = measure(leaves_[leaf]);
    for (int lane = 0; lane < width; ++lane) {
      if (!(measures[lane] < limit)) continue;
      limit = measures[lane];
      best = {limit, std::min(leaf * width + lane, count_of(faces_) - 1)};
    }
  };
  const int guessed_leaf = guess && *guess < count_of(faces_) ? *guess / width : -1;
  if (guessed_leaf >= 0) visit_leaf(guessed_leaf);

  struct Pending {
    int child;
    float bound;
  };
  std::array<Pending, stack_size> stack;
  int height = 0;
  stack[height++] = {0, 0};
  while (height > 0) {
    const Pending pending = stack[--height];
    if (pending.bound >= limit) continue;
    if (pending.child < 0) {
      if (~pending.child != guessed_leaf) visit_leaf(~pending.child);
      continue;
    }
    const Node& node = nodes_[pending.child];
    const lanes::Floats bounds = measure(node.groups);
    const int bottom = height;
    for (int lane = 0; lane < node.count; ++lane) {
      stack[height] = {node.children[lane], bounds[lane]};
      height += bounds[lane] < limit ? 1 : 0;
    }
    // The nearest goes on top, as it most likely lowers the limit.
    for (int i = bottom; i < height - 1; ++i) {
      if (stack[i].bound < stack[height - 1].bound) std::swap(stack[i], stack[height - 1]);
    }
  }
  return best;
}

std::optional<NearestPoint> TriangleTree::nearest(vec3 point, float within, int guess) const {
  const auto best = search(squared(within), guess,
                           [&](const auto& shapes) { return distances_squared(shapes, point); });
  if (!best) return std::nullopt;
  const Triangle corners = triangle(best->face);
  const vec3 weights = nearest_weights(corners, point);
  return NearestPoint{corners.at(weights), weights, distance(point, corners.at(weights)),
                      best->face};
}

std::optional<RayHit> TriangleTree::first_hit(const Ray& ray, float within) const {
  // Finite, so that a ray in the plane of a box's side gives 0 and not 0 · ∞.
  const vec3 inverse_direction = clamp(1.0f / ray.direction, -1e18f, 1e18f);
  return search(within, std::nullopt, [&]<class Shapes>(const Shapes& shapes) {
    if constexpr (std::is_same_v<Shapes, lanes::Groups>) {
      return ray_distances(shapes, ray.origin, inverse_direction);
    } else {
      return ray_distances(shapes, ray);
    }
  });
}

float TriangleTree::winding_number(vec3 point) const {
  if (nodes_.empty()) return 0;
  float total = 0;
  std::array<int, stack_size> stack;
  int height = 0;
  stack[height++] = 0;
  while (height > 0) {
    const int child = stack[--height];
    if (child < 0) {
      total += solid_angle(leaves_[~child], point);
      continue;
    }
    const Node& node = nodes_[child];
    lanes::Floats near;
    total += solid_angle(node.groups, point, near);
    for (int lane = 0; lane < width; ++lane) {
      stack[height] = node.children[lane];
      height += near[lane] > 0 ? 1 : 0;
    }
  }
  return total / (4 * pi);
}

}  // namespace elbowroom
