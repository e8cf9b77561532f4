#include "geometry/decompose.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/parallel.hpp"
#include "geometry/voxels.hpp"

// The solid cells are cut by planes into more parts than are wanted, and those are then merged. No
// one cut makes a ring or a table much more convex, so cutting alone would stop short or choose
// badly.
namespace elbowroom {
namespace {

using Cell = Voxels::Cell;

constexpr int resolution = 48;
constexpr int grid_side = resolution + 2;
constexpr int most_pieces = 64;
constexpr int even_cuts = 4;
constexpr int step_cuts = 3;
/// Hulls that are only for comparing cuts can be rough.
constexpr int rough_vertices = 32;

struct Lump {
  std::vector<Cell> cells;
  std::vector<vec3> corners;  ///< Of the cells' hull.
  int waste = 0;              ///< How many empty cells that hull takes in.
};

Lump measured(const Voxels& voxels, std::span<const vec3> points) {
  const Hull hull = convex_hull(points, rough_vertices).value();
  Lump lump{.corners = hull.vertices, .waste = voxels.empty_cells_in(hull)};
  // A flat hull was thickened.
  for (vec3& corner : lump.corners) corner = round(corner);
  return lump;
}

/// The cells that end their rows both ways across `axis`. The hull of any run of layers along it
/// has no other corners.
std::vector<vec3> rim_of(std::span<const Cell> cells, int axis) {
  std::vector<glm::ivec2> ends(2 * grid_side * grid_side, {grid_side, -1});
  const auto row = [&](Cell cell, int way) -> glm::ivec2& {
    return ends[(way * grid_side + cell[axis]) * grid_side + cell[(axis + 2 - way) % 3]];
  };
  const auto along = [&](Cell cell, int way) { return cell[(axis + 1 + way) % 3]; };
  for (const Cell cell : cells) {
    for (int way = 0; way < 2; ++way) {
      glm::ivec2& range = row(cell, way);
      range = {std::min(range.x, along(cell, way)), std::max(range.y, along(cell, way))};
    }
  }
  std::vector<vec3> rim;
  for (const Cell cell : cells) {
    const auto is_end = [&](int way) {
      return row(cell, way).x == along(cell, way) || row(cell, way).y == along(cell, way);
    };
    if (is_end(0) && is_end(1)) rim.emplace_back(cell);
  }
  return rim;
}

/// Layers to cut below: a few evenly spaced, and those where the section changes most, as it does
/// under a table's top.
std::vector<int> levels_to_try(std::span<const Cell> cells, int axis) {
  std::array<int, grid_side> areas{};
  for (const Cell cell : cells) ++areas[cell[axis]];
  const auto [first, last] = std::ranges::minmax(cells, {}, [&](Cell cell) { return cell[axis]; });
  std::vector<int> levels;
  for (int level = first[axis] + 1; level <= last[axis]; ++level) levels.push_back(level);
  if (count_of(levels) <= even_cuts + step_cuts) return levels;
  std::ranges::stable_sort(levels, std::greater(),
                           [&](int level) { return std::abs(areas[level] - areas[level - 1]); });
  levels.resize(step_cuts);
  for (int i = 1; i < even_cuts; ++i) {
    const int level = first[axis] + (last[axis] + 1 - first[axis]) * i / even_cuts;
    if (!std::ranges::contains(levels, level)) levels.push_back(level);
  }
  return levels;
}

std::array<Lump, 2> halves_of(const Voxels& voxels, const Lump& lump) {
  struct Cut {
    int axis, level;
    std::array<Lump, 2> halves;
  };
  std::vector<Cut> cuts;
  std::array<std::vector<vec3>, 3> rims;
  for (int axis = 0; axis < 3; ++axis) {
    rims[axis] = rim_of(lump.cells, axis);
    for (const int level : levels_to_try(lump.cells, axis)) cuts.push_back({axis, level});
  }
  parallel_for(count_of(cuts), [&](int index) {
    Cut& cut = cuts[index];
    std::array<std::vector<vec3>, 2> sides;
    for (const vec3 point : rims[cut.axis]) {
      sides[point[cut.axis] < ratio(cut.level, 1) ? 0 : 1].push_back(point);
    }
    cut.halves = {measured(voxels, sides[0]), measured(voxels, sides[1])};
  });
  // Squares favour sharing the waste out where no cut removes any.
  Cut& best = *std::ranges::min_element(cuts, {}, [](const Cut& cut) {
    return std::hypot(cut.halves[0].waste, cut.halves[1].waste);
  });
  for (const Cell cell : lump.cells) {
    best.halves[cell[best.axis] < best.level ? 0 : 1].cells.push_back(cell);
  }
  return std::move(best.halves);
}

/// Merges the two whose hull wastes least, while there are too many or that is next to nothing.
void merge(const Voxels& voxels, std::vector<Lump>& lumps, int max_pieces, int tolerance) {
  std::map<std::pair<int, int>, Lump> unions;
  const int total = count_of(lumps);
  for (int count = total; count > 1; --count) {
    std::vector<std::pair<const std::pair<int, int>, Lump>*> fresh;
    for (int j = 0; j < total; ++j) {
      for (int i = 0; i < j; ++i) {
        if (lumps[i].cells.empty() || lumps[j].cells.empty()) continue;
        if (const auto [entry, is_new] = unions.try_emplace({i, j}); is_new)
          fresh.push_back(&*entry);
      }
    }
    parallel_for(count_of(fresh), [&](int index) {
      auto& [pair, both] = *fresh[index];
      std::vector<vec3> points = lumps[pair.first].corners;
      points.append_range(lumps[pair.second].corners);
      both = measured(voxels, points);
    });
    auto [pair, both] =
        *std::ranges::min_element(unions, {}, [](const auto& entry) { return entry.second.waste; });
    if (count <= max_pieces && both.waste > tolerance) break;
    for (const int index : {pair.first, pair.second}) {
      both.cells.append_range(std::exchange(lumps[index].cells, {}));
      std::erase_if(unions, [&](const auto& entry) {
        return entry.first.first == index || entry.first.second == index;
      });
    }
    lumps[pair.first] = std::move(both);
  }
  std::erase_if(lumps, [](const Lump& lump) { return lump.cells.empty(); });
}

std::vector<Lump> lumps_of(const Voxels& voxels, int max_pieces, int tolerance) {
  std::vector<Cell> cells = voxels.solid_cells();
  std::vector<Lump> lumps{measured(voxels, rim_of(cells, 0))};
  lumps[0].cells = std::move(cells);
  while (max_pieces > 1 && count_of(lumps) < max_pieces + 24) {
    Lump& worst = *std::ranges::max_element(lumps, {}, &Lump::waste);
    if (worst.waste <= tolerance) break;
    auto [below, above] = halves_of(voxels, worst);
    worst = std::move(below);
    lumps.push_back(std::move(above));
  }
  // A part that was cut in several places has had that much leeway in each.
  merge(voxels, lumps, max_pieces, 3 * tolerance);
  return lumps;
}

}  // namespace

Result<std::vector<Convex>> decompose(std::span<const vec3> positions, std::span<const Face> faces,
                                      int max_pieces) {
  if (faces.empty()) return fail("there are no triangles to make a collider from");
  std::vector<bool> is_used(positions.size());
  std::vector<vec3> used;
  for (const Face& face : faces) {
    for (const uint32_t vertex : face) {
      if (vertex >= positions.size()) {
        return fail("a triangle uses vertex {}, but there are only {}", vertex, positions.size());
      }
      if (!is_used[vertex]) used.push_back(positions[vertex]);
      is_used[vertex] = true;
    }
  }
  if (const Result<> checked = check_points(used); !checked) return fail(checked);

  // Cuts follow the mesh's own box. Its thin sides get finer cells, down to a limit.
  const Obb box = fit_obb(used);
  const float longest = std::max(2 * box.half_size[largest_axis(box.half_size)], 1e-3f);
  const vec3 cell_size = max(2.0f * box.half_size, longest / 4) / (resolution - 0.5f);
  const Cell size = min(Cell(2.0f * box.half_size / cell_size + 0.5f) + 1, resolution) + 2;
  const vec3 middle = vec3(size) / 2.0f;
  std::vector<vec3> in_cells;
  in_cells.reserve(positions.size());
  for (const vec3 point : positions) {
    in_cells.push_back(box.frame.to_local(point) / cell_size + middle);
  }
  const Voxels voxels(size, in_cells, faces);

  const int tolerance = std::max(size.x * size.y * size.z / 2000, 4);
  const std::vector<Lump> lumps =
      lumps_of(voxels, std::clamp(max_pieces, 1, most_pieces), tolerance);
  std::vector<Convex> pieces;
  for (const Lump& lump : lumps) {
    // The hulls go through the mesh's own points, so they are tighter than the cells.
    std::vector<vec3> points;
    for (const Cell cell : lumps.size() > 1 ? std::span(lump.cells) : std::span<const Cell>()) {
      for (const vec3 point : voxels.extremes(cell)) {
        points.push_back(box.frame.to_model((point - middle) * cell_size));
      }
    }
    Result<Hull> hull = convex_hull(lumps.size() > 1 ? points : used);
    if (!hull) return fail(hull);
    pieces.push_back(Convex::of(std::move(*hull)));
  }
  return pieces;
}

}  // namespace elbowroom
