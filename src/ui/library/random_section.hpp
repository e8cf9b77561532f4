#pragma once

#include "solve/random/options.hpp"
#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// The choices for random poses and routines, which are made in the background.
class RandomSection {
 public:
  explicit RandomSection(Workspace& workspace) : workspace_(workspace) {}

  void draw();
  static float height();

  void next_seed() { options_.seed = (options_.seed + 1) % (highest_seed + 1); }
  void start_pose();
  void start_routine();

 private:
  void draw_seed_and_grid();
  void draw_requests();

  Workspace& workspace_;
  RandomOptions options_;
  int poses_ = 8;
};

}  // namespace elbowroom::ui
