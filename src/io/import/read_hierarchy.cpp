#include <algorithm>
#include <span>
#include <unordered_set>

#include "geometry/aabb.hpp"
#include "geometry/rotation.hpp"
#include "io/import/assimp_scene.hpp"
#include "io/prop_mark.hpp"

namespace elbowroom::importing {
namespace {

using Names = std::unordered_set<std::string>;

Names names_in_use(const aiScene& scene) {
  Names names;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
      names.insert(bone->mName.C_Str());
    }
  }
  return names;
}

Names names_of_lights_and_cameras(const aiScene& scene) {
  Names names;
  for (const aiLight* light : std::span(scene.mLights, scene.mNumLights)) {
    names.insert(light->mName.C_Str());
  }
  for (const aiCamera* camera : std::span(scene.mCameras, scene.mNumCameras)) {
    names.insert(camera->mName.C_Str());
  }
  return names;
}

bool is_exported_prop(const aiNode& node) {
  return node.mParent && node.mNumChildren == 0 && node.mMetaData &&
         node.mMetaData->HasKey(prop_mark);
}

/// Parents before children, without recursion: a file decides how deep this goes.
std::vector<const aiNode*> nodes_in_order(const aiScene& scene, bool with_props) {
  std::vector<const aiNode*> ordered;
  std::vector<const aiNode*> pending{scene.mRootNode};
  while (!pending.empty()) {
    const aiNode* node = pending.back();
    pending.pop_back();
    if (!with_props && is_exported_prop(*node)) continue;
    ordered.push_back(node);
    const std::span children(node->mChildren, node->mNumChildren);
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  return ordered;
}

/// Every node but lights, cameras, and those that only hold skinned meshes, which ignore them.
std::unordered_set<const aiNode*> nodes_to_keep(const aiScene& scene,
                                                const std::vector<const aiNode*>& nodes,
                                                const Names& skin_bones) {
  const Names fittings = names_of_lights_and_cameras(scene);
  std::unordered_set<const aiNode*> kept;
  for (const aiNode* node : nodes) {
    const bool has_rigid_mesh =
        std::ranges::any_of(std::span(node->mMeshes, node->mNumMeshes),
                            [&](unsigned mesh) { return !scene.mMeshes[mesh]->HasBones(); });
    const bool is_end =
        node->mNumChildren == 0 && node->mNumMeshes == 0 && !fittings.contains(node->mName.C_Str());
    const bool is_skin_bone = node->mNumMeshes == 0 && skin_bones.contains(node->mName.C_Str());
    if (!has_rigid_mesh && !is_end && !is_skin_bone) continue;
    while (node && kept.insert(node).second) node = node->mParent;
  }
  return kept;
}

/// How far apart two matrices put a mesh, as a share of its size.
float disagreement(const mat4& a, const mat4& b, const Aabb& bounds) {
  const auto gap = [&](vec3 point) {
    return distance(transform_point(a, point), transform_point(b, point));
  };
  const float size = distance(transform_point(a, bounds.min), transform_point(a, bounds.max));
  return std::max({gap(bounds.min), gap(bounds.max), gap({bounds.min.x, bounds.max.y, 0})}) / size;
}

struct BoundBone {
  int bone;
  mat4 from_mesh;
};

std::vector<BoundBone> weighted_bones(const Hierarchy& hierarchy, const aiMesh& mesh) {
  std::vector<BoundBone> bones;
  for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    const int index = hierarchy.find(bone->mName);
    const bool weighted =
        std::ranges::any_of(std::span(bone->mWeights, bone->mNumWeights),
                            [](const aiVertexWeight& w) { return w.mWeight > 0; });
    if (index != no_bone && weighted) bones.push_back({index, to_glm(bone->mOffsetMatrix)});
  }
  std::ranges::sort(bones, {}, &BoundBone::bone);
  return bones;
}

void rest_in_bind_pose(const aiMesh& mesh, const std::vector<BoundBone>& bones, Skeleton& skeleton,
                       std::vector<bool>& settled) {
  ModelPose model = to_model(skeleton, skeleton.rest);
  const auto mesh_to_model = [&](const BoundBone& bound) {
    return model[bound.bone].matrix * bound.from_mesh;
  };
  const auto first_settled =
      std::ranges::find_if(bones, [&](const BoundBone& bound) { return settled[bound.bone]; });
  const BoundBone& anchor = first_settled == bones.end() ? bones.front() : *first_settled;
  mat4 placement = mesh_to_model(anchor);

  Aabb bounds;
  for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
    bounds.add(to_glm(vertex));
  }
  const bool bent = std::ranges::any_of(bones, [&](const BoundBone& bound) {
    return disagreement(placement, mesh_to_model(bound), bounds) > 2e-3f;
  });
  if (bent && !settled[anchor.bone]) {
    // The hips lean too in such a pose; a mesh is modelled along the axes.
    Transform upright = to_transform(placement);
    upright.rotation = snapped_to_axes(upright.rotation);
    upright.translation +=
        model[anchor.bone].position() - vec3((to_matrix(upright) * inverse(anchor.from_mesh))[3]);
    placement = to_matrix(upright);
  }
  for (const BoundBone& bound : bones) {
    if (bent && !settled[bound.bone]) {
      const mat4 parent = parent_placement(skeleton, model, bound.bone).matrix;
      skeleton.rest[bound.bone] =
          to_transform(inverse(parent) * placement * inverse(bound.from_mesh));
      to_model(skeleton, skeleton.rest, model);
    }
    settled[bound.bone] = true;
  }
}

}  // namespace

Hierarchy read_hierarchy(const aiScene& scene, FileFormat format, bool with_props) {
  const Names skin_bones = names_in_use(scene);
  const std::vector<const aiNode*> nodes = nodes_in_order(scene, with_props);
  const auto kept = nodes_to_keep(scene, nodes, skin_bones);
  // Assimp makes up a root for these formats, and for a glTF scene with several.
  const aiNode* root = scene.mRootNode;
  const bool root_is_made_up =
      root->mNumMeshes == 0 && (format == FileFormat::Fbx || format == FileFormat::Collada ||
                                (format != FileFormat::Bvh && root->mName == aiString("ROOT")));

  Hierarchy hierarchy;
  if (root_is_made_up) hierarchy.root_matrix = to_glm(root->mTransformation);
  for (const aiNode* node : nodes) {
    for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
      hierarchy.meshes.push_back({node, scene.mMeshes[mesh]});
    }
    if (!kept.contains(node) || (node == root && root_is_made_up)) continue;
    const auto found = hierarchy.bone_of_node.find(node->mParent);
    const int parent = found == hierarchy.bone_of_node.end() ? no_bone : found->second;
    const int bone = hierarchy.skeleton.add(node->mName.C_Str(), parent,
                                            to_transform(to_glm(node->mTransformation)));
    hierarchy.bone_of_node[node] = bone;
    // Of a mesh and a joint with one name, tracks and weights mean the joint.
    const auto [named, is_new] = hierarchy.bone_named.try_emplace(node->mName.C_Str(), bone);
    if (!is_new && node->mNumMeshes == 0) named->second = bone;
  }
  hierarchy.has_bones = !skin_bones.empty() ||
                        map_bones(hierarchy.skeleton)[Joint::Hips] != no_bone ||
                        (scene.mNumMeshes == 0 && hierarchy.skeleton.size() > 1);
  return hierarchy;
}

void rest_in_bind_pose(Hierarchy& hierarchy) {
  std::vector<MeshInstance> meshes = hierarchy.meshes;
  std::ranges::stable_sort(meshes, std::greater(),
                           [](const MeshInstance& instance) { return instance.mesh->mNumBones; });
  std::vector<bool> settled(hierarchy.skeleton.size());
  for (const MeshInstance& instance : meshes) {
    const std::vector<BoundBone> bones = weighted_bones(hierarchy, *instance.mesh);
    if (!bones.empty()) rest_in_bind_pose(*instance.mesh, bones, hierarchy.skeleton, settled);
  }
}

}  // namespace elbowroom::importing
