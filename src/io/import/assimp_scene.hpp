#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>
#include <vector>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include "io/import/import.hpp"

// What the steps of an import share. Only files in this folder include it.
namespace elbowroom::importing {

inline vec3 to_glm(const aiVector3D& v) { return {v.x, v.y, v.z}; }
inline quat to_glm(const aiQuaternion& q) { return normalize(quat(q.w, q.x, q.y, q.z)); }
inline mat4 to_glm(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2,
          m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

struct MeshInstance {
  const aiNode* node;
  const aiMesh* mesh;
};

/// The scene's nodes as a skeleton, still in the file's own units and axes.
struct Hierarchy {
  Skeleton skeleton;
  std::unordered_map<std::string, int> bone_named;
  std::unordered_map<const aiNode*, int> bone_of_node;
  std::vector<MeshInstance> meshes;
  /// What Assimp's own root node does to the roots of `skeleton`.
  mat4 root_matrix{1};
  bool has_bones = false;

  [[nodiscard]] int find(const aiString& name) const {
    const auto found = bone_named.find(name.C_Str());
    return found == bone_named.end() ? no_bone : found->second;
  }
};

/// Leaves the scene in `importer`, after those of Assimp's `steps`.
Result<> parse(Assimp::Importer& importer, const std::filesystem::path& file,
               std::string_view bytes, FileFormat format, unsigned steps);

/// Props that were exported beside a character are left out, unless `with_props`.
Hierarchy read_hierarchy(const aiScene& scene, FileFormat format, bool with_props = false);

/// From the units and axes that the file states, to metres with Y up.
Transform to_metres(const aiScene& scene, const Hierarchy& hierarchy, FileFormat format);
void move_mesh(quat turn, float scale, Mesh& mesh);

/// Bakes each take to whole frames. Bones without a track keep `hierarchy`'s rest pose.
Result<std::vector<Clip>> read_takes(const aiScene& scene, const Hierarchy& hierarchy,
                                     FileFormat format, std::vector<std::string>& warnings);

/// Where a file was saved in another pose than its skin was bound in, makes that the rest pose.
void rest_in_bind_pose(Hierarchy& hierarchy);

/// The meshes in model space, in the rest pose of `hierarchy`.
std::vector<Mesh> read_meshes(const Hierarchy& hierarchy, std::vector<std::string>& warnings);

void read_materials(const aiScene& scene, const std::filesystem::path& file,
                    const ImportOptions& options, Imported& imported);

}  // namespace elbowroom::importing
