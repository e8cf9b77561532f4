#include "io/import/import_prop.hpp"

#include <algorithm>
#include <span>

#include <assimp/postprocess.h>

#include "io/files.hpp"
#include "io/import/assimp_scene.hpp"

namespace elbowroom {
namespace {

constexpr int most_prop_nodes = 8192;

/// Assimp's own steps trust the file.
Result<> check_prop_source(const aiScene& scene) {
  bool has_faces = false;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (const aiVector3D& vertex : std::span(mesh->mVertices, mesh->mNumVertices)) {
      if (!is_finite(importing::to_glm(vertex)))
        return fail("it has a vertex whose position is not a finite number");
    }
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mFaces ? mesh->mNumFaces : 0)) {
      if (face.mNumIndices > 0 && !face.mIndices) return fail("it has a face with no corners");
      for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
        if (corner >= mesh->mNumVertices) return fail("it has a face with a missing vertex");
      }
      has_faces = has_faces || face.mNumIndices >= 3;
    }
  }
  if (!has_faces) return fail("it has no faces to make a prop of");
  return {};
}

/// OBJ, STL and PLY state no unit. Metres are taken unless that makes it longer than a bus.
float guess_unit_m(const std::vector<Mesh>& meshes, FileFormat format,
                   std::vector<std::string>& warnings) {
  Aabb bounds;
  for (const Mesh& mesh : meshes) bounds.add(bounding_box(mesh.positions));
  const float longest = bounds.size()[largest_axis(bounds.size())];
  if (!(longest > 20)) return 1;
  const bool is_stl = format == FileFormat::Stl;
  warnings.push_back(std::format("the mesh is {:g} long and states no unit; it is taken to be {}",
                                 longest, is_stl ? "millimetres" : "centimetres"));
  return is_stl ? 0.001f : 0.01f;
}

Result<Model> read_prop_model(const std::filesystem::path& file, std::string_view bytes,
                              const ImportOptions& options, std::vector<std::string>& warnings) {
  const Result<FileFormat> format = recognise_mesh(bytes, extension_of(file));
  if (!format) return fail(format);
  Assimp::Importer importer;
  const Result<> parsed = importing::parse(importer, file, bytes, *format, 0).and_then([&] {
    return check_prop_source(*importer.GetScene());
  });
  if (!parsed) return fail(parsed);
  // Faces with no normals are flat, and many STL files leave theirs at zero.
  const bool is_stl = *format == FileFormat::Stl;
  const aiScene* scene = importer.ApplyPostProcessing(
      aiProcess_Triangulate | aiProcess_GenNormals | aiProcess_JoinIdenticalVertices |
      (is_stl ? unsigned{aiProcess_ForceGenNormals} : 0));
  if (!scene) return fail("its faces can't be read ({})", importer.GetErrorString());

  importing::Hierarchy hierarchy = importing::read_hierarchy(*scene, *format, true);
  if (hierarchy.skeleton.size() == 0) return fail("it has no faces to make a prop of");
  if (hierarchy.skeleton.size() > most_prop_nodes) {
    return fail("it has {} objects, and the limit is {}; join them first",
                hierarchy.skeleton.size(), most_prop_nodes);
  }
  importing::rest_in_bind_pose(hierarchy);
  std::vector<std::string> about_weights;
  Imported imported{.format = *format,
                    .model = {.name = to_text(file.stem()),
                              .meshes = importing::read_meshes(hierarchy, about_weights)}};
  importing::read_materials(*scene, file, options, imported);

  Model& model = imported.model;
  Transform placement = importing::to_metres(*scene, hierarchy, *format);
  if (is_stl || *format == FileFormat::Obj || *format == FileFormat::Ply)
    placement.scale *= guess_unit_m(model.meshes, *format, imported.warnings);
  // STL comes from tools for printing and machining, in which Z is up.
  if (is_stl) placement.rotation = angleAxis(-pi / 2, x_axis);
  for (Mesh& mesh : model.meshes) {
    if (mesh.material < 0 || mesh.material >= count_of(model.materials))
      return fail("its mesh '{}' has a missing material", mesh.name);
    mesh.influences = std::vector<Influences>();
    mesh.blend_shapes.clear();
    importing::move_mesh(placement.rotation, placement.scale.x, mesh);
  }
  warnings.append_range(imported.warnings);
  return std::move(model);
}

}  // namespace

Result<std::shared_ptr<const PropMesh>> load_prop_mesh(const std::filesystem::path& file,
                                                       const ImportOptions& options,
                                                       std::vector<std::string>& warnings) {
  const Result<std::string> bytes = read_file(file);
  if (!bytes) return fail(bytes);
  auto mesh = read_prop_model(file, *bytes, options, warnings).and_then([&](Model model) {
    return make_prop_mesh(std::move(model), file);
  });
  if (!mesh) return fail_on(file, mesh.error().message);
  return mesh;
}

}  // namespace elbowroom
