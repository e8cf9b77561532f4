#pragma once

#include <array>
#include <span>
#include <vector>

namespace elbowroom::fixing {

/// A symmetric positive definite system whose blocks lie within two of the diagonal, but for the
/// last two rows of a ring, which also meet the first two columns. Solving takes linear time.
class BlockSystem {
 public:
  static constexpr int block_size = 18;
  /// With two spare numbers at the end, always 0, which fill a whole number of vector registers.
  using Vector = std::array<double, block_size + 2>;
  struct alignas(32) Block : std::array<Vector, block_size> {};  ///< [column][row]

  BlockSystem(int rows, bool is_ring);

  void clear(int row);
  /// Only blocks on and below the diagonal are kept. Those on it must be symmetric.
  Block& block(int row, int column) {
    return blocks_[row_starts_[row] + column - first_columns_[row]];
  }

  /// Replaces `right_side` with the solution, and the blocks with their Cholesky factor.
  /// False if the system was not positive definite.
  bool solve(std::span<Vector> right_side);

 private:
  bool factorise();

  std::vector<int> first_columns_;
  std::vector<int> row_starts_;
  std::vector<Block> blocks_;
};

}  // namespace elbowroom::fixing
