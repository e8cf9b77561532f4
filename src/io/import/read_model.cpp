#include <algorithm>
#include <span>

#include <assimp/postprocess.h>

#include "geometry/aabb.hpp"
#include "io/files.hpp"
#include "io/import/assimp_scene.hpp"
#include "io/import/confinement.hpp"
#include "io/import/model_limits.hpp"
#include "io/import/side_files.hpp"
#include "rig/skinning.hpp"

namespace elbowroom::importing {
namespace {

constexpr std::string_view no_faces = "it has no faces to make a prop of";

/// Assimp's own steps trust the file. Gives the number of triangles that its faces will make.
Result<uint64_t> check_source_mesh(const aiMesh& mesh) {
  if (mesh.mNumVertices > 0 && !mesh.mVertices) return fail("it has a mesh with no positions");
  for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
    if (!is_finite(to_glm(vertex)))
      return fail("it has a vertex whose position is not a finite number");
  }
  uint64_t triangles = 0;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mFaces ? mesh.mNumFaces : 0)) {
    if (face.mNumIndices > 0 && !face.mIndices) return fail("it has a face with no corners");
    for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
      if (corner >= mesh.mNumVertices) return fail("it has a face with a missing vertex");
    }
    triangles += std::max(face.mNumIndices, 2U) - 2;
  }
  return triangles;
}

unsigned steps_for(const aiScene& scene, FileFormat format, Purpose purpose) {
  // Many STL files leave their normals at zero.
  if (format == FileFormat::Stl)
    return aiProcess_Triangulate | aiProcess_GenNormals | aiProcess_ForceGenNormals;
  // Asking for normals costs a sort of all vertices, even where each has one.
  if (std::ranges::all_of(std::span(scene.mMeshes, scene.mNumMeshes), &aiMesh::HasNormals))
    return aiProcess_Triangulate;
  return aiProcess_Triangulate |
         (purpose == Purpose::Prop ? aiProcess_GenNormals : aiProcess_GenSmoothNormals);
}

Result<> make_triangles(Assimp::Importer& importer, FileFormat format, Purpose purpose) {
  const aiScene& scene = *importer.GetScene();
  uint64_t triangles = 0;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    const Result<uint64_t> count = check_source_mesh(*mesh);
    if (!count) return fail("{}; export it again", count.error().message);
    triangles += *count;
  }
  if (auto within = model_limits::triangles.check(triangles); !within) return within;
  if (triangles == 0) return purpose == Purpose::Prop ? fail(no_faces) : Result<>();
  enter(ChildStage::Assimp);
  const bool is_done = importer.ApplyPostProcessing(steps_for(scene, format, purpose)) != nullptr;
  enter(ChildStage::OwnCode);
  if (!is_done)
    return fail("its faces can't be read ({}); export it again", importer.GetErrorString());
  if (purpose == Purpose::Character && is_gltf(format)) return {};  // They come joined.
  for (aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) join_vertices(*mesh);
  return {};
}

/// A mesh counts once for each node that shows it.
Result<> check_counts(const Hierarchy& hierarchy, Purpose purpose) {
  if (purpose == Purpose::Character) {
    if (!hierarchy.has_bones || hierarchy.skeleton.size() == 0) return refuse_unrigged();
    if (auto within = model_limits::bones.check(hierarchy.skeleton.size()); !within) return within;
  }
  if (hierarchy.skeleton.size() == 0) return fail(no_faces);
  uint64_t vertices = 0;
  uint64_t triangles = 0;
  for (const MeshInstance& instance : hierarchy.meshes) {
    vertices += instance.mesh->mNumVertices;
    triangles += instance.mesh->mNumFaces;
  }
  return model_limits::vertices.check(vertices).and_then(
      [&] { return model_limits::triangles.check(triangles); });
}

/// Many rigs have helpers of no length, so this is only for a bone that carries skin and leads on.
void warn_of_zero_lengths(const Model& model, std::vector<std::string>& warnings) {
  const Skeleton& skeleton = model.skeleton;
  const std::vector<bool> has_skin = skinned_bones(skeleton, model.meshes);
  const ModelPose rest = to_model(skeleton, skeleton.rest);
  Aabb bounds;
  std::vector<float> lengths(skeleton.size());
  std::vector<int> levels_below(skeleton.size());
  for (int bone = skeleton.size() - 1; bone >= 0; --bone) {
    bounds.add(rest[bone].position());
    const int parent = skeleton.parents[bone];
    if (parent == no_bone) continue;
    lengths[parent] =
        std::max(lengths[parent], distance(rest[bone].position(), rest[parent].position()));
    levels_below[parent] = std::max(levels_below[parent], levels_below[bone] + 1);
  }
  Repairs repairs;
  for (int bone = 0; bone < skeleton.size(); ++bone) {
    if (has_skin[bone] && levels_below[bone] > 1 && lengths[bone] <= 1e-6f * length(bounds.size()))
      repairs.note(skeleton.names[bone]);
  }
  repairs.report(tr("a length of zero"), tr("the direction is guessed"), warnings);
}

Result<Reading> read_scene(const aiScene& scene, const std::filesystem::path& file,
                           const Prepared& prepared, Purpose purpose) {
  Imported imported{.format = prepared.format, .warnings = prepared.warnings};
  Result<Hierarchy> hierarchy = read_hierarchy(scene, prepared, purpose, imported.warnings);
  if (!hierarchy) return fail(hierarchy);
  if (auto within = check_counts(*hierarchy, purpose); !within) return fail(within);
  if (purpose == Purpose::Character) {
    auto takes = read_takes(scene, *hierarchy, prepared.format, imported.warnings);
    if (!takes) return fail(takes);
    imported.takes = std::move(*takes);
  }
  if (auto bound = rest_in_bind_pose(*hierarchy); !bound) return fail(bound);
  std::vector<std::string> about_skin;
  imported.model = {.name = to_text(file.stem()),
                    .skeleton = hierarchy->skeleton,
                    .meshes = read_meshes(*hierarchy, about_skin)};
  warn_of_zero_lengths(imported.model, about_skin);
  if (purpose == Purpose::Character) imported.warnings.append_range(about_skin);
  for (const auto& [joint, bone] : prepared.stated_joints) {
    if (std::ranges::contains(imported.model.skeleton.names, bone))
      imported.stated_joints[joint] = bone;
  }
  return Reading{std::move(imported), to_metres(scene, prepared.format)};
}

}  // namespace

void Repairs::note(const std::string& name) {
  if (names_.empty() || names_.back() != name) names_.push_back(name);
}

void Repairs::report(std::string_view fault, std::string_view repair,
                     std::vector<std::string>& warnings, std::string_view where) const {
  if (names_.empty()) return;
  warnings.push_back(names_.size() == 1
                         ? tr("{}'{}' has {}; {}", where, names_.front(), fault, repair)
                         : tr("{}'{}' and {} more have {}; {}", where, names_.front(),
                              names_.size() - 1, fault, repair));
}

Result<Reading> read_model(const std::filesystem::path& file, Purpose purpose, bool with_textures) {
  Result<std::string> bytes = read_within_limit(file);
  if (!bytes) return fail(bytes);
  const Result<FileFormat> format =
      purpose == Purpose::Prop ? recognise_mesh(*bytes, extension_of(file)) : recognise(*bytes);
  if (!format) return fail(format);
  Result<Prepared> prepared = prepare(std::move(*bytes), *format, file);
  if (!prepared) return fail(prepared);
  // It is never deleted: the process is about to end, and a damaged scene may not survive that.
  static auto* const importer = new Assimp::Importer;
  return parse(*importer, file, *prepared)
      .and_then([&] { return make_triangles(*importer, *format, purpose); })
      .and_then([&] { return read_scene(*importer->GetScene(), file, *prepared, purpose); })
      .transform([&](Reading reading) {
        read_materials(*importer->GetScene(), file, with_textures, reading.imported);
        return reading;
      });
}

}  // namespace elbowroom::importing
