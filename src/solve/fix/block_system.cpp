#include "solve/fix/block_system.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

#include "base/numbers.hpp"

namespace elbowroom::fixing {
namespace {

constexpr int size = BlockSystem::block_size;
using Matrix = Eigen::Matrix<double, size, size, Eigen::RowMajor>;

Eigen::Map<Matrix> view(BlockSystem::Block& block) { return Eigen::Map<Matrix>(block[0].data()); }

auto view(BlockSystem::Vector& vector) {
  return Eigen::Map<Eigen::Vector<double, size>>(vector.data());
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

void BlockSystem::clear() { std::ranges::fill(blocks_, Block{}); }

/// Cholesky by blocks: L(r, c) = (A(r, c) − Σₖ L(r, k) · L(c, k)ᵀ) · L(c, c)⁻ᵀ. No row's factor
/// starts left of where the row itself does.
bool BlockSystem::factorise() {
  constexpr double negligible = 1e-30;
  for (int row = 0; row < count_of(row_starts_); ++row) {
    for (int column = first_columns_[row]; column <= row; ++column) {
      auto target = view(block(row, column));
      for (int k = std::max(first_columns_[row], first_columns_[column]); k < column; ++k) {
        // A ring's long rows die away, and would end in denormal numbers, which are very slow.
        if (view(block(row, k)).isZero(negligible)) continue;
        target.noalias() -= view(block(row, k)).lazyProduct(view(block(column, k)).transpose());
      }
      if (column < row) {
        const auto diagonal = view(block(column, column));
        diagonal.transpose().triangularView<Eigen::Upper>().solveInPlace<Eigen::OnTheRight>(target);
        continue;
      }
      const Eigen::LLT<Matrix> factor(target);
      if (factor.info() != Eigen::Success) return false;
      target = factor.matrixL();
    }
  }
  return true;
}

bool BlockSystem::solve(std::span<Vector> right_side) {
  if (!factorise()) return false;
  const int rows = count_of(row_starts_);
  for (int row = 0; row < rows; ++row) {
    auto unknowns = view(right_side[row]);
    for (int column = first_columns_[row]; column < row; ++column) {
      unknowns -= view(block(row, column)).lazyProduct(view(right_side[column]));
    }
    view(block(row, row)).triangularView<Eigen::Lower>().solveInPlace(unknowns);
  }
  for (int row = rows - 1; row >= 0; --row) {
    auto unknowns = view(right_side[row]);
    view(block(row, row)).transpose().triangularView<Eigen::Upper>().solveInPlace(unknowns);
    for (int column = first_columns_[row]; column < row; ++column) {
      view(right_side[column]) -= view(block(row, column)).transpose().lazyProduct(unknowns);
    }
  }
  return true;
}

}  // namespace elbowroom::fixing
