#pragma once

#include "document/document.hpp"

namespace elbowroom::ui {

/// Where the props are on screen.
class PropPlacements {
 public:
  /// During a drag, loose props stay where they were, since simulating them anew on each move of
  /// the mouse could take too long.
  void update(const Document& document, double time_s, const ModelPose& shown);

  [[nodiscard]] const std::vector<Rigid>& all() const { return placements_; }
  [[nodiscard]] const Rigid& operator[](int index) const { return placements_[index]; }

 private:
  std::vector<Rigid> placements_;
};

}  // namespace elbowroom::ui
