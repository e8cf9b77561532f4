#include "solve/fix/block_system.hpp"

#include <algorithm>

#include "geometry/lane_loops.hpp"

// Eigen does this in several times as long: at this size it packs more than it multiplies, and it
// can't choose its vector instructions when the program starts.
namespace elbowroom::fixing {
namespace {

constexpr int size = BlockSystem::block_size;
using Column = BlockSystem::Vector;
using Block = BlockSystem::Block;

/// sum −= Σ factors(k) · columns[k], over the first `count`, from row `first` down.
template <size_t first = 0, class Factors>
void subtract_columns(Column& sum, const Block& columns, int count, Factors factors) {
  [&]<size_t... i>(std::index_sequence<i...>) {
    std::array left{sum[first + i]...};
    for (int k = 0; k < count; ++k) {
      const double factor = factors(k);
      ((left[i] -= factor * columns[k][first + i]), ...);
    }
    ((sum[first + i] = left[i]), ...);
  }(std::make_index_sequence<std::tuple_size_v<Column> - first>());
}

/// target −= a · bᵀ. If the two are one block, it skips most of what lies above the diagonal.
ALSO_FOR_AVX2 void subtract_product(Block& target, const Block& a, const Block& b) {
  constexpr int half = 8;
  for (int j = 0; j < size; ++j) {
    const auto factors = [&](int k) { return b[k][j]; };
    &a == &b&& j >= half ? subtract_columns<half>(target[j], a, size, factors)
                         : subtract_columns(target[j], a, size, factors);
  }
}

/// target = target · lower⁻ᵀ. If the two are one block, that leaves its Cholesky factor in it.
ALSO_FOR_AVX2 bool divide(Block& target, const Block& lower) {
  const bool is_diagonal = &target == &lower;
  for (int j = 0; j < size; ++j) {
    subtract_columns(target[j], target, j, [&](int k) { return lower[k][j]; });
    if (!(lower[j][j] > 0)) return false;
    const double scale = 1 / (is_diagonal ? std::sqrt(lower[j][j]) : lower[j][j]);
    for (double& value : target[j]) value *= scale;
    if (is_diagonal) std::fill_n(target[j].begin(), j, 0);
  }
  return true;
}

double column_dot(const Column& a, const Column& b) {
  std::array<double, 4> sums{};
  for (size_t i = 0; i < a.size(); i += sums.size()) {
    for (size_t k = 0; k < sums.size(); ++k) sums[k] += a[i + k] * b[i + k];
  }
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

bool is_negligible(const Block& factor, const Block& diagonal) {
  for (int j = 0; j < size; ++j) {
    if (column_dot(factor[j], factor[j]) > 1e-8 * diagonal[j][j] * diagonal[j][j]) return false;
  }
  return true;
}

}  // namespace

BlockSystem::BlockSystem(int rows, bool is_ring) {
  int total = 0;
  for (int row = 0; row < rows; ++row) {
    first_columns_.push_back(is_ring && row >= rows - 2 ? 0 : std::max(row - 2, 0));
    row_starts_.push_back(total);
    total += row - first_columns_.back() + 1;
  }
  blocks_.resize(total);
}

void BlockSystem::clear(int row) {
  std::fill_n(&block(row, first_columns_[row]), row - first_columns_[row] + 1, Block{});
}

/// Cholesky by blocks: L(r, c) = (A(r, c) − Σₖ L(r, k) · L(c, k)ᵀ) · L(c, c)⁻ᵀ. No row's factor
/// starts left of where the row itself does.
bool BlockSystem::factorise() {
  std::vector<uint8_t> is_zero(row_starts_.size());
  for (int row = 0; row < count_of(row_starts_); ++row) {
    for (int column = first_columns_[row]; column <= row; ++column) {
      Block& target = block(row, column);
      is_zero[column] = column < row - 2 && column >= 2;
      for (int k = std::max(first_columns_[row], first_columns_[column]); k < column; ++k) {
        if (is_zero[k]) continue;
        subtract_product(target, block(row, k), block(column, k));
        is_zero[column] = false;
      }
      if (is_zero[column]) continue;
      if (!divide(target, block(column, column))) return false;
      // A ring's long rows soon die away, and then cost nothing.
      is_zero[column] = column < row - 2 && is_negligible(target, block(column, column));
      if (is_zero[column]) target = {};
    }
  }
  return true;
}

ALSO_FOR_AVX2 bool BlockSystem::solve(std::span<Vector> right_side) {
  if (!factorise()) return false;
  const int rows = count_of(row_starts_);
  for (int row = 0; row < rows; ++row) {
    Column rest = right_side[row];
    for (int column = first_columns_[row]; column < row; ++column)
      subtract_columns(rest, block(row, column), size,
                       [&](int k) { return right_side[column][k]; });
    const Block& diagonal = block(row, row);
    for (int j = 0; j < size; ++j) {
      const double value = right_side[row][j] = rest[j] / diagonal[j][j];
      for (size_t i = 0; i < rest.size(); ++i) rest[i] -= value * diagonal[j][i];
    }
  }
  for (int row = rows - 1; row >= 0; --row) {
    Column& solved = right_side[row];
    const Block& diagonal = block(row, row);
    for (int j = size - 1; j >= 0; --j) {
      double sum = solved[j];
      for (int i = size - 1; i > j; --i) sum -= diagonal[j][i] * solved[i];
      solved[j] = sum / diagonal[j][j];
    }
    for (int column = first_columns_[row]; column < row; ++column) {
      for (int j = 0; j < size; ++j)
        right_side[column][j] -= column_dot(block(row, column)[j], solved);
    }
  }
  return true;
}

}  // namespace elbowroom::fixing
