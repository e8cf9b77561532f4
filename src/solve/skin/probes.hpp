#pragma once

#include "solve/skin/skin_model.hpp"

namespace elbowroom {

std::vector<int> vertices_of(const WeldedSkin& skin, Region region);

/// Reorders `vertices` so that neighbours in the list are near in space, and gives their points.
SkinPoints in_spatial_order(const WeldedSkin& skin, std::vector<int>& vertices);

/// Fills in the probes that meet other skin, from these of the region's vertices.
void add_probes(const SkinModel& model, Region region, const std::vector<int>& vertices,
                Probes& probes);

}  // namespace elbowroom
