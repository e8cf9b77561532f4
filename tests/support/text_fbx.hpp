#pragma once

#include <string>
#include <vector>

#include "rig/character.hpp"

namespace elbowroom::test {

struct TextFbxOptions {
  float centimetres_per_unit = 1;
  bool empty_take_first = false;
  bool mesh_faces_x = false;  ///< Until it is skinned.
  std::string texture_path;   ///< Of an external colour texture.
};

/// An ASCII FBX laid out as Mixamo's are. It shares no code with the exporter, and can have the
/// quirks that the exporter never writes. The takes must share a rate of 24, 30 or 60.
std::string text_fbx(const Model& model, const std::vector<Clip>& takes = {},
                     const TextFbxOptions& options = {});

}  // namespace elbowroom::test
