#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include "io/files.hpp"
#include "io/import/assimp_scene.hpp"

namespace elbowroom::importing {
namespace {

/// Assimp's message, without the name that it makes up for a file in memory.
std::string complaint_of(const Assimp::Importer& importer) {
  std::string complaint = importer.GetErrorString();
  if (const size_t at = complaint.find(AI_MEMORYIO_MAGIC_FILENAME); at != std::string::npos) {
    complaint.replace(at, AI_MEMORYIO_MAGIC_FILENAME_LENGTH, "file");
  }
  return complaint;
}

float metres_per_unit(const aiScene& scene, FileFormat format) {
  if (format == FileFormat::Bvh) return 0.01f;  // It states no unit; centimetres are the custom.
  if (format != FileFormat::Fbx) return 1;
  float centimetres = 1;
  if (scene.mMetaData) scene.mMetaData->Get("UnitScaleFactor", centimetres);
  return centimetres / 100;
}

}  // namespace

Result<> parse(Assimp::Importer& importer, const std::filesystem::path& file,
               std::string_view bytes, FileFormat format, unsigned steps) {
  // With pivots kept, each joint becomes a chain of helper nodes whose tracks come out wrong.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  // A .gltf has its buffers in other files, and an .obj its materials. The rest are read as what
  // they are, whatever their name.
  const std::string extension = format == FileFormat::Collada ? "dae" : lowered(name_of(format));
  const aiScene* scene =
      format == FileFormat::Gltf || format == FileFormat::Obj
          ? importer.ReadFile(to_text(file), steps)
          : importer.ReadFileFromMemory(bytes.data(), bytes.size(), steps, extension.c_str());
  if (scene && scene->mRootNode) return {};
  return fail("the {} file is damaged ({})", name_of(format), complaint_of(importer));
}

Transform to_metres(const aiScene& scene, const Hierarchy& hierarchy, FileFormat format) {
  Transform transform = to_transform(hierarchy.root_matrix);
  transform.scale *= metres_per_unit(scene, format);
  return transform;
}

void move_mesh(quat turn, float scale, Mesh& mesh) {
  const auto move_all = [turn](std::vector<vec3>& vectors, float factor) {
    for (vec3& vector : vectors) vector = turn * vector * factor;
  };
  move_all(mesh.positions, scale);
  move_all(mesh.normals, 1);
  for (BlendShape& shape : mesh.blend_shapes) {
    move_all(shape.position_offsets, scale);
    move_all(shape.normal_offsets, 1);
  }
}

}  // namespace elbowroom::importing
