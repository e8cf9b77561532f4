#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>
#include <vector>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include "io/import/prepare.hpp"
#include "io/import/reading.hpp"

// What the steps in the child process share. Only files in this folder include it.
namespace elbowroom::importing {

inline vec3 to_glm(const aiVector3D& v) { return {v.x, v.y, v.z}; }
inline quat to_glm(const aiQuaternion& q) { return normalize(quat(q.w, q.x, q.y, q.z)); }
inline mat4 to_glm(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2,
          m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

inline bool is_invertible(const mat4& matrix) {
  return std::isnormal(determinant(glm::dmat3(matrix))) && is_finite(vec3(matrix[3]));
}

inline bool is_shape_of(const aiAnimMesh& target, const aiMesh& mesh) {
  return target.HasPositions() && target.mNumVertices == mesh.mNumVertices;
}

/// One fault that many bones or meshes may have, for one warning.
class Repairs {
 public:
  void note(const std::string& name);
  void report(std::string_view fault, std::string_view repair, std::vector<std::string>& warnings,
              std::string_view where = "") const;

 private:
  std::vector<std::string> names_;
};

struct MeshInstance {
  const aiNode* node;
  const aiMesh* mesh;
  std::string name;
  /// What its vertices need before Assimp's matrices, to make up for the pivots that those lack.
  mat4 correction{1};

  [[nodiscard]] mat4 to_bone(const aiBone& bone) const {
    return to_glm(bone.mOffsetMatrix) * correction;
  }
};

/// The scene's nodes as a skeleton, still in the file's own units and axes.
struct Hierarchy {
  Skeleton skeleton;
  std::vector<const Pivots*> pivots;  ///< Null for most bones.
  Pose without_pivots;
  std::unordered_map<std::string, int> bone_named;  ///< By the names that Assimp knows.
  std::unordered_map<const aiNode*, int> bone_of_node;
  std::vector<MeshInstance> meshes;
  bool has_bones = false;

  [[nodiscard]] int find(const aiString& name) const {
    const auto found = bone_named.find(name.C_Str());
    return found == bone_named.end() ? no_bone : found->second;
  }
};

/// Leaves the scene in `importer`, and frees `prepared.bytes`.
Result<> parse(Assimp::Importer& importer, const std::filesystem::path& file, Prepared& prepared);

/// Makes one vertex of those that look and move alike, and drops those that no triangle has.
/// Assimp's own step takes longer than its parsing, and joins vertices that have other weights.
void join_vertices(aiMesh& mesh);

/// A character leaves out the props that were exported beside it.
Result<Hierarchy> read_hierarchy(const aiScene& scene, const Prepared& prepared, Purpose purpose,
                                 std::vector<std::string>& warnings);

/// From the units and axes that the file states, to metres with Y up.
Transform to_metres(const aiScene& scene, FileFormat format);

/// Bakes each take to whole frames. Bones without a track keep `hierarchy`'s rest pose.
Result<std::vector<Clip>> read_takes(const aiScene& scene, const Hierarchy& hierarchy,
                                     FileFormat format, std::vector<std::string>& warnings);

/// Where a file was saved in another pose than its skin was bound in, makes that the rest pose.
Result<> rest_in_bind_pose(Hierarchy& hierarchy);

/// The meshes in model space, in the rest pose of `hierarchy`.
std::vector<Mesh> read_meshes(const Hierarchy& hierarchy, std::vector<std::string>& warnings);

void read_materials(const aiScene& scene, const std::filesystem::path& file, bool with_textures,
                    Imported& imported);

}  // namespace elbowroom::importing
