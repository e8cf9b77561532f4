#pragma once

#include <cstdint>
#include <string_view>

#include "base/result.hpp"

namespace elbowroom {

enum class FileFormat : uint8_t { Fbx, Glb, Gltf, Collada, Bvh, Obj, Stl, Ply };

std::string_view name_of(FileFormat format);

/// Tells the format from the contents. Names the causes that Assimp reports obscurely or not at
/// all: an empty or cut-off file, a Git LFS pointer, FBX 6.
Result<FileFormat> recognise(std::string_view bytes);

/// The same for a prop, which may also be OBJ, STL or PLY. `extension` tells those, as in ".obj".
Result<FileFormat> recognise_mesh(std::string_view bytes, std::string_view extension);

}  // namespace elbowroom
