#pragma once

#include <cstdint>
#include <string_view>

#include "base/result.hpp"

namespace elbowroom {

enum class FileFormat : uint8_t { Fbx, Glb, Gltf, Collada, Bvh, Obj, Stl, Ply, Vrm };

std::string_view name_of(FileFormat format);

constexpr bool is_gltf(FileFormat format) {
  return format == FileFormat::Glb || format == FileFormat::Gltf || format == FileFormat::Vrm;
}

/// Tells the format from the contents. Names the causes that Assimp reports obscurely or not at
/// all: an empty or cut-off file, a Git LFS pointer, FBX 6. A VRM file is given as GLB.
Result<FileFormat> recognise(std::string_view bytes);

/// The same for a prop, which may also be OBJ, STL or PLY. Where the contents don't tell,
/// `extension` does, as in ".obj".
Result<FileFormat> recognise_mesh(std::string_view bytes, std::string_view extension);

}  // namespace elbowroom
