#pragma once

#include <string>
#include <vector>

namespace elbowroom::ui {

inline std::vector<std::string> model_extensions() {
  return {".fbx", ".glb", ".gltf", ".vrm", ".dae", ".bvh"};
}

inline std::vector<std::string> prop_extensions() {
  return {".fbx", ".glb", ".gltf", ".dae", ".obj", ".stl", ".ply"};
}

inline std::vector<std::string> sound_extensions() { return {".wav", ".mp3", ".ogg", ".flac"}; }

}  // namespace elbowroom::ui
