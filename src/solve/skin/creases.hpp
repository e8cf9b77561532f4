#pragma once

#include "solve/skin/skin_model.hpp"

namespace elbowroom {

/// Removes the vertices of a region that fold into the body at an armpit, the groin or the neck in
/// ordinary poses. No one sees that, and no fix could prevent it. The model needs only its
/// surfaces, and `vertices` should be in spatial order.
void remove_creases(const SkinModel& model, Region region, std::vector<int>& vertices);

}  // namespace elbowroom
