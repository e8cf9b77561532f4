#include <random>

#include "solve/fix/arm_model.hpp"
#include "solve/fix/block_system.hpp"
#include "support/checks.hpp"
#include "support/skin.hpp"

namespace elbowroom::test {

using namespace fixing;

TEST_CASE("fix: an arm's Jacobian matches finite differences") {
  const Skinned body(make_rig());
  const Pose pose = posed(body.character, hand_in_belly());
  const ArmRest rest = read_arm(body.space, default_limits(), body.model, Side::Left, pose,
                                to_model(body.character.skeleton, pose));
  const ArmTurn turn{0.1f, -0.2f, 0.5f, -0.4f, 0.3f, 0.2f, -0.6f, 0.3f, 0.4f};
  const TurnedArm arm(rest, turn);
  for (int unknown = 0; unknown < arm_unknowns; ++unknown) {
    CAPTURE(unknown);
    constexpr float step = 0.01f;
    const auto middle_at = [&](float change) {
      ArmTurn changed = turn;
      changed[unknown] += change;
      return TurnedArm(rest, changed).marker(2);
    };
    CHECK(is_near(arm.velocity(unknown, arm.marker(2)),
                  (middle_at(step) - middle_at(-step)) / (2 * step), 0.02f));
  }
}

TEST_CASE("fix: the block system recovers a known solution, in a line and in a ring") {
  constexpr int rows = 9;
  constexpr int size = BlockSystem::block_size;
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  std::uniform_real_distribution<double> any(-1, 1);
  for (const bool is_ring : {false, true}) {
    std::vector<BlockSystem::Vector> wanted(rows);
    for (auto& row : wanted) std::ranges::generate(row, [&] { return any(random); });
    BlockSystem system(rows, is_ring);
    std::vector<BlockSystem::Vector> sides(rows);
    for (int r = 0; r < rows * size; ++r) {
      for (int c = 0; c <= r; ++c) {
        const int apart = r / size - c / size;
        if (apart > 2 && !(is_ring && rows - apart <= 2)) continue;
        const double value = r == c ? 100 : any(random);
        BlockSystem::Block& block = system.block(r / size, c / size);
        block[c % size][r % size] = value;
        if (apart == 0) block[r % size][c % size] = value;
        sides[r / size][r % size] += value * wanted[c / size][c % size];
        if (r != c) sides[c / size][c % size] += value * wanted[r / size][r % size];
      }
    }
    REQUIRE(system.solve(sides));
    for (int r = 0; r < rows * size; ++r)
      CHECK(is_near(sides[r / size][r % size], wanted[r / size][r % size], is_ring ? 1e-3 : 1e-9));
  }
}

}  // namespace elbowroom::test
