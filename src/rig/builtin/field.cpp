#include "rig/builtin/field.hpp"

namespace elbowroom::builtin {
namespace {

using glm::ivec3;

vec3 gradient(const Field& field, vec3 point, float step) {
  const auto slope = [&](vec3 axis) {
    return field(point + axis * step) - field(point - axis * step);
  };
  return vec3(slope(x_axis), slope(y_axis), slope(z_axis)) / (2 * step);
}

ivec3 unit_step(int axis) {
  ivec3 step(0);
  step[axis % 3] = 1;
  return step;
}

/// Surface nets: a vertex in each cell that the surface passes through, and a quad across each
/// edge of the grid that it cuts.
class Net {
 public:
  Net(const Field& field, const Aabb& bounds, float cell)
      : cell_(cell),
        first_(ivec3(floor(bounds.min / cell)) - 1),
        size_(ivec3(ceil(bounds.max / cell)) + 2 - first_),
        values_(index({0, 0, size_.z})),
        vertices_(values_.size(), no_vertex) {
    each_node(0, [&](ivec3 node) { values_[index(node)] = field(position(node)); });
    each_node(1, [&](ivec3 node) {
      for (int axis = 0; axis < 3; ++axis) cut_edge(node, axis);
    });
  }

  /// The mean of the cuts round each cell.
  [[nodiscard]] std::vector<vec3> points() const {
    std::vector<vec3> means(cut_sums_.size());
    std::ranges::transform(cut_sums_, means.begin(), [](vec4 sum) { return vec3(sum) / sum.w; });
    return means;
  }
  [[nodiscard]] const std::vector<std::array<uint32_t, 4>>& quads() const { return quads_; }

 private:
  static constexpr uint32_t no_vertex = std::numeric_limits<uint32_t>::max();

  [[nodiscard]] int index(ivec3 node) const {
    return (node.z * size_.y + node.y) * size_.x + node.x;
  }
  [[nodiscard]] vec3 position(ivec3 node) const { return vec3(first_ + node) * cell_; }

  template <class Visit>
  void each_node(int margin, Visit visit) const {
    for (int z = margin; z < size_.z - margin; ++z) {
      for (int y = margin; y < size_.y - margin; ++y) {
        for (int x = margin; x < size_.x - margin; ++x) visit(ivec3(x, y, z));
      }
    }
  }

  uint32_t add_cut(ivec3 cell, vec3 cut) {
    uint32_t& vertex = vertices_[index(cell)];
    if (vertex == no_vertex) {
      vertex = static_cast<uint32_t>(cut_sums_.size());
      cut_sums_.emplace_back(0);
    }
    cut_sums_[vertex] += vec4(cut, 1);
    return vertex;
  }

  void cut_edge(ivec3 node, int axis) {
    const ivec3 next = node + unit_step(axis);
    const float from = values_[index(node)];
    const float to = values_[index(next)];
    if ((from < 0) == (to < 0)) return;
    const vec3 cut = mix(position(node), position(next), from / (from - to));
    const ivec3 u = unit_step(axis + 1);
    const ivec3 v = unit_step(axis + 2);
    std::array quad{add_cut(node - u - v, cut), add_cut(node - v, cut), add_cut(node, cut),
                    add_cut(node - u, cut)};
    if (to < 0) std::ranges::reverse(quad);
    quads_.push_back(quad);
  }

  float cell_;
  ivec3 first_;
  ivec3 size_;
  std::vector<float> values_;
  std::vector<uint32_t> vertices_;
  std::vector<vec4> cut_sums_;  ///< w counts them.
  std::vector<std::array<uint32_t, 4>> quads_;
};

}  // namespace

vec3 exit_point(const Field& field, const Ray& ray) {
  float inside = 0;
  float outside = 1;
  for (int i = 0; i < 16; ++i) {
    const float middle = (inside + outside) / 2;
    (field(ray.at(middle)) < 0 ? inside : outside) = middle;
  }
  return ray.at(inside);
}

Surface contour(const Field& field, const Aabb& bounds, float cell) {
  const Net net(field, bounds, cell);
  Surface surface{.positions = net.points()};
  // A mean of cuts lies inside a curve; Newton's method puts it back on the surface. Normals from
  // the field, not the faces, hide the grid.
  for (vec3& point : surface.positions) {
    for (int i = 0; i < 2; ++i) {
      const vec3 slope = gradient(field, point, cell / 8);
      point -= slope * field(point) / std::max(length_squared(slope), 0.25f);
    }
    surface.normals.push_back(direction_or(gradient(field, point, cell / 3), y_axis));
  }
  const auto span = [&](uint32_t a, uint32_t b) {
    return distance(surface.positions[a], surface.positions[b]);
  };
  for (auto quad : net.quads()) {
    if (span(quad[1], quad[3]) < 0.99f * span(quad[0], quad[2])) {
      std::ranges::rotate(quad, quad.begin() + 1);
    }
    surface.faces.push_back({quad[0], quad[1], quad[2]});
    surface.faces.push_back({quad[0], quad[2], quad[3]});
  }
  return surface;
}

}  // namespace elbowroom::builtin
