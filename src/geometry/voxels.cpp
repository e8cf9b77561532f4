#include "geometry/voxels.hpp"

#include <algorithm>

namespace elbowroom {

/// What is left of a triangle between the sides of a cell.
struct Voxels::Scrap {
  std::array<vec3, 10> corners;
  int count = 0;

  void add(vec3 corner) {
    if (count < count_of(corners)) corners[count++] = corner;
  }

  /// Takes off and returns what lies below `level`.
  Scrap cut(int axis, float level) {
    Scrap below;
    Scrap above;
    for (int i = 0; i < count; ++i) {
      const vec3 from = corners[i];
      const vec3 to = corners[(i + 1) % count];
      (from[axis] < level ? below : above).add(from);
      if ((from[axis] < level) == (to[axis] < level)) continue;
      const vec3 crossing = mix(from, to, (level - from[axis]) / (to[axis] - from[axis]));
      below.add(crossing);
      above.add(crossing);
    }
    *this = above;
    return below;
  }
};

Voxels::Voxels(Cell size, std::span<const vec3> positions, std::span<const Face> faces)
    : size_(size), states_(count(), State::ShutIn), extremes_(count(), -1) {
  for (const Face& face : faces) {
    const Triangle triangle = triangle_of(face, positions);
    add({{triangle.a, triangle.b, triangle.c}, 3}, 0, Cell(0));
  }
  flood();
  empty_before_.reserve(states_.size() + 1);
  empty_before_.push_back(0);
  for (const State state : states_) {
    empty_before_.push_back(empty_before_.back() + (state == State::Empty ? 1 : 0));
  }
}

void Voxels::add(Scrap scrap, int axis, Cell cell) {
  const auto corners = std::span(scrap.corners).first(scrap.count);
  if (corners.empty()) return;
  if (axis == 3) {
    states_[index(cell)] = State::Surface;
    for (const vec3 corner : corners) note(index(cell), corner);
    return;
  }
  const auto [low, high] = std::ranges::minmax(corners, {}, [&](vec3 p) { return p[axis]; });
  const auto layer = [&](vec3 p) {
    return std::clamp(static_cast<int>(p[axis]), 1, size_[axis] - 2);
  };
  for (cell[axis] = layer(low); cell[axis] < layer(high); ++cell[axis]) {
    add(scrap.cut(axis, ratio(cell[axis] + 1, 1)), axis + 1, cell);
  }
  add(scrap, axis + 1, cell);
}

void Voxels::note(int cell, vec3 point) {
  if (extremes_[cell] < 0) {
    extremes_[cell] = count_of(surface_);
    surface_.emplace_back().fill(point);
  }
  Extremes& known = surface_[extremes_[cell]];
  for (unsigned i = 0; i < known.size(); ++i) {
    const vec3 diagonal(i & 1U ? 1 : -1, i & 2U ? 1 : -1, i & 4U ? 1 : -1);
    if (dot(point - known[i], diagonal) > 0) known[i] = point;
  }
}

void Voxels::flood() {
  // A step off the end of a row lands on another outermost cell, and those are all empty anyway.
  std::vector<int> pending{0};
  states_[0] = State::Empty;
  while (!pending.empty()) {
    const int cell = pending.back();
    pending.pop_back();
    for (const int stride : {1, size_.x, size_.x * size_.y}) {
      for (const int next : {cell - stride, cell + stride}) {
        if (next < 0 || next >= count() || states_[next] != State::ShutIn) continue;
        states_[next] = State::Empty;
        pending.push_back(next);
      }
    }
  }
}

std::vector<Voxels::Cell> Voxels::solid_cells() const {
  std::vector<Cell> cells;
  for (int i = 0; i < count(); ++i) {
    if (states_[i] == State::Empty) continue;
    cells.emplace_back(i % size_.x, i / size_.x % size_.y, i / (size_.x * size_.y));
  }
  return cells;
}

Voxels::Extremes Voxels::extremes(Cell cell) const {
  if (const int known = extremes_[index(cell)]; known >= 0) return surface_[known];
  Extremes corners{};
  for (int i = 0; i < count_of(corners); ++i) corners[i] = cell + Cell(i % 2, i / 2 % 2, i / 4);
  return corners;
}

int Voxels::empty_cells_in(const Hull& hull) const {
  constexpr float slack = 0.01f;
  const Cell low(ceil(hull.bounds.min - slack));
  const Cell high(hull.bounds.max + slack);
  int total = 0;
  // Each plane bounds the rows along X from one end.
  std::vector<float> starts;
  std::vector<float> ends;
  for (int z = low.z; z <= high.z; ++z) {
    starts.assign(high.y - low.y + 1, ratio(low.x, 1));
    ends.assign(starts.size(), ratio(high.x, 1));
    for (const Hull::Facet& face : hull.faces) {
      const vec3 normal = face.normal;
      const float inverse = 1 / std::copysign(std::max(std::abs(normal.x), 1e-6f), normal.x);
      float x = (face.offset + slack - dot(normal, vec3(0, low.y, z))) * inverse;
      for (float& bound : inverse > 0 ? ends : starts) {
        bound = inverse > 0 ? std::min(bound, x) : std::max(bound, x);
        x -= normal.y * inverse;
      }
    }
    for (int row = 0; row < count_of(starts); ++row) {
      if (starts[row] > ends[row]) continue;
      const int first = index({0, low.y + row, z});
      total += empty_before_[first + static_cast<int>(ends[row]) + 1] -
               empty_before_[first + static_cast<int>(std::ceil(starts[row]))];
    }
  }
  return total;
}

}  // namespace elbowroom
