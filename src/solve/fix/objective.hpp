#pragma once

#include <vector>

#include "solve/fix/block_system.hpp"
#include "solve/fix/station_cost.hpp"

namespace elbowroom::fixing {

/// The cost of a span's turns: how far they move the arms, how unevenly, and how deep they leave
/// them. It is the correction that is kept smooth, not the motion, so sharp hits stay sharp.
class Objective {
 public:
  /// `all_frames` is for every frame of the clip; those outside the span are held as they are.
  Objective(const Problem& problem, Span span, const std::vector<FrameState>& all_frames);

  /// Takes the span back to the clip as it came.
  void reset();
  [[nodiscard]] std::vector<FrameState> frames() const;

  /// One for each frame, and then any between frames.
  std::vector<Station> stations;
  [[nodiscard]] std::span<Station> frame_stations() {
    return std::span(stations).first(span_.count);
  }
  /// The cost of one point 1 cm inside the skin, against one marker moved by 1 cm.
  float stiffness = 1;

  [[nodiscard]] Turn turn_at(const Station& station) const { return turn_at(station, turns_); }
  [[nodiscard]] double cost() const;

  /// Up to `steps` damped Gauss-Newton steps, each of which moves an arm about `reach_cm` at most.
  void descend(int steps, float reach_cm);

  /// Smooths harder wherever the turns add a jolt. False if none does.
  bool stiffen_jolts();

 private:
  struct Posed;
  struct Evaluation;
  /// For a frame, the weights of its products with itself and the next two.
  using Bands = std::vector<SideMap<std::array<float, 3>>>;

  [[nodiscard]] bool is_ring() const { return span_.count == problem_.period; }
  /// `index` counts from the span's start. None for a frame that is held.
  [[nodiscard]] std::optional<int> row_of(int index) const;
  [[nodiscard]] const Turn& turn_of(int index, const std::vector<Turn>& own) const;
  [[nodiscard]] Turn turn_at(const Station& station, const std::vector<Turn>& own) const;

  [[nodiscard]] Posed pose(int index, const std::vector<Turn>& own) const;
  [[nodiscard]] Bands motion_bands() const;
  void evaluate(const std::vector<Turn>& own, const Bands& bands, Evaluation& result) const;

  /// These fill in one row of the system and of the gradient.
  void add_motion(int row, const Evaluation& at, const Bands& bands, BlockSystem::Vector& gradient);
  void add_station(int row, const Station& station, const StationCost& cost, const Hessian& caution,
                   BlockSystem::Vector& gradient);
  /// Gives the gradient.
  std::vector<BlockSystem::Vector> linearise(const Evaluation& at, const Bands& bands,
                                             const std::vector<Hessian>& cautions);
  /// Gives the longest move in centimetres.
  float take_step(const std::vector<BlockSystem::Vector>& step, float reach_cm,
                  std::vector<Turn>& own) const;

  const Problem& problem_;
  Span span_;
  std::vector<Turn> turns_;
  /// The two frames on each side.
  std::array<Turn, 4> held_{};
  /// For each frame from the second before the span, a factor on the cost of acceleration.
  std::vector<SideMap<float>> smoothing_;
  BlockSystem system_;
};

}  // namespace elbowroom::fixing
