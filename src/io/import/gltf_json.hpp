#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include <nlohmann/json.hpp>

#include "io/import/prepare.hpp"

// What the steps that prepare glTF share. Where a file lacks what they need, nlohmann's exceptions
// take them back to `prepare_gltf`.
namespace elbowroom::importing {

using Gltf = nlohmann::json;

/// Empty if there is no such list.
inline std::span<Gltf> list_of(Gltf& owner, const char* key) {
  const auto found = owner.find(key);
  if (found == owner.end() || !found->is_array()) return {};
  return found->get_ref<Gltf::array_t&>();
}

/// An index or a size. Anything else becomes one that is too large for any file.
inline size_t whole_of(const Gltf& value) {
  const double number = value.get<double>();
  return number >= 0 && number < UINT32_MAX ? static_cast<size_t>(number) : UINT32_MAX;
}

inline Gltf& item_of(Gltf& root, const char* list, const Gltf& index) {
  return root.at(list).at(whole_of(index));
}

/// Settles the nodes, their scene and their meshes, and reads the joints that VRM states.
Result<> prepare_gltf_nodes(Gltf& root, Prepared& prepared);

/// Assimp takes rotations, weights and texture coordinates for floats even where they are integers,
/// and makes up wrong bind matrices for a skin that has none. This puts what it expects into
/// `prepared.added_buffer`. `chunk` is a GLB file's own buffer.
Result<> widen_accessors(Gltf& root, std::string_view chunk, const std::filesystem::path& file,
                         Prepared& prepared);

}  // namespace elbowroom::importing
