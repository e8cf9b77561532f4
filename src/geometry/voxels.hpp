#pragma once

#include <span>
#include <vector>

#include "geometry/hull.hpp"
#include "geometry/triangle.hpp"

namespace elbowroom {

/// A mesh as cells of a grid: those that its surface passes through, and those that it shuts in.
/// Positions are in cells, so that cell (i, j, k) reaches from there to (i + 1, j + 1, k + 1).
class Voxels {
 public:
  using Cell = glm::ivec3;
  using Extremes = std::array<vec3, 8>;

  /// The mesh must stay out of the outermost cells.
  Voxels(Cell size, std::span<const vec3> positions, std::span<const Face> faces);

  [[nodiscard]] std::vector<Cell> solid_cells() const;
  /// The points of the solid in a cell that lie furthest towards each of the cell's corners.
  [[nodiscard]] Extremes extremes(Cell cell) const;

  /// How many empty cells there are within a hull of cells' indices. A convex mesh leaves none.
  [[nodiscard]] int empty_cells_in(const Hull& hull) const;

 private:
  enum class State : uint8_t { ShutIn, Surface, Empty };
  struct Scrap;

  [[nodiscard]] int count() const { return size_.x * size_.y * size_.z; }
  [[nodiscard]] int index(Cell cell) const {
    return (cell.z * size_.y + cell.y) * size_.x + cell.x;
  }
  void add(Scrap scrap, int axis, Cell cell);
  void note(int cell, vec3 point);
  void flood();

  Cell size_;
  std::vector<State> states_;
  std::vector<int> extremes_;  ///< For each cell, its place in `surface_` or -1.
  std::vector<int> empty_before_;
  std::vector<Extremes> surface_;
};

}  // namespace elbowroom
