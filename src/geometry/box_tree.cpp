#include "geometry/box_tree.hpp"

#include <algorithm>

namespace elbowroom {

BoxTree::BoxTree(std::span<const Aabb> boxes) {
  std::vector<Node> leaves;
  leaves.reserve(boxes.size());
  for (int index = 0; index < count_of(boxes); ++index) {
    // Empty boxes, and those with a NaN, don't even overlap themselves.
    if (boxes[index].overlaps(boxes[index])) leaves.push_back({boxes[index], index});
  }
  nodes_.reserve(2 * leaves.size());
  if (!leaves.empty()) build(leaves);
}

void BoxTree::build(std::span<Node> leaves) {
  const size_t node = nodes_.size();
  nodes_.push_back(leaves[0]);
  if (leaves.size() > 1) {
    Aabb corners;
    for (const Node& leaf : leaves) corners.add(leaf.box.min);
    const int axis = largest_axis(corners.size());
    const size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<ptrdiff_t>(half), {},
                             [axis](const Node& leaf) { return leaf.box.min[axis]; });
    build(leaves.first(half));
    build(leaves.subspan(half));
    nodes_[node] = {nodes_[node + 1].box};
    nodes_[node].box.add(nodes_[nodes_[node + 1].end].box);
  }
  nodes_[node].end = count_of(nodes_);
}

void BoxTree::find(const Aabb& box, std::vector<int>& found) const {
  for (int i = 0; i < count_of(nodes_);) {
    const Node& node = nodes_[i];
    const bool overlaps = node.box.overlaps(box);
    if (overlaps && node.index >= 0) found.push_back(node.index);
    i = overlaps ? i + 1 : node.end;
  }
}

std::vector<std::pair<int, int>> BoxTree::pairs() const {
  // Any two leaves part ways at exactly one branch.
  std::vector<std::pair<int, int>> found;
  for (int i = 0; i < count_of(nodes_); ++i) {
    if (nodes_[i].index < 0) add_pairs(i + 1, nodes_[i + 1].end, found);
  }
  return found;
}

void BoxTree::add_pairs(int a, int b, std::vector<std::pair<int, int>>& found) const {
  if (!nodes_[a].box.overlaps(nodes_[b].box)) return;
  if (nodes_[a].end - a < nodes_[b].end - b) std::swap(a, b);
  if (nodes_[a].index >= 0) {
    found.emplace_back(std::minmax(nodes_[a].index, nodes_[b].index));
    return;
  }
  add_pairs(a + 1, b, found);
  add_pairs(nodes_[a + 1].end, b, found);
}

std::optional<BoxTree::Hit> BoxTree::first_hit(
    const Ray& ray, const std::function<std::optional<float>(int)>& distance_to) const {
  std::optional<Hit> best;
  const auto is_nearer = [&](std::optional<float> distance) {
    return distance && (!best || *distance < best->distance);
  };
  for (int i = 0; i < count_of(nodes_);) {
    const Node& node = nodes_[i];
    const bool enters = is_nearer(intersect(ray, node.box));
    if (enters && node.index >= 0) {
      const std::optional<float> distance = distance_to(node.index);
      if (is_nearer(distance)) best = {*distance, node.index};
    }
    i = enters ? i + 1 : node.end;
  }
  return best;
}

}  // namespace elbowroom
