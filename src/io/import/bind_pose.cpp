#include <algorithm>
#include <span>

#include "geometry/aabb.hpp"
#include "geometry/rotation.hpp"
#include "io/import/assimp_scene.hpp"

namespace elbowroom::importing {
namespace {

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

Result<std::vector<BoundBone>> weighted_bones(const Hierarchy& hierarchy,
                                              const MeshInstance& instance) {
  std::vector<BoundBone> bones;
  for (const aiBone* bone : std::span(instance.mesh->mBones, instance.mesh->mNumBones)) {
    const int index = hierarchy.find(bone->mName);
    const bool weighted =
        std::ranges::any_of(std::span(bone->mWeights, bone->mNumWeights),
                            [](const aiVertexWeight& w) { return w.mWeight > 0; });
    if (index == no_bone || !weighted) continue;
    bones.push_back({index, instance.to_bone(*bone)});
    if (!is_invertible(bones.back().from_mesh)) {
      return fail(
          "the pose in which '{}' is bound to bone '{}' has a scale of zero, or is not a number; "
          "bind the skin again",
          instance.name, hierarchy.skeleton.names[index]);
    }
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
  // Parents come first, so one pass places each bone under a parent that is already in its place.
  auto next = bones.begin();
  for (int bone = 0; bent && next != bones.end(); ++bone) {
    const mat4 parent = parent_placement(skeleton, model, bone).matrix;
    if (next->bone == bone && !settled[bone])
      skeleton.rest[bone] = to_transform(inverse(parent) * placement * inverse(next->from_mesh));
    model[bone].matrix = parent * to_matrix(skeleton.rest[bone]);
    while (next != bones.end() && next->bone == bone) ++next;
  }
  for (const BoundBone& own : bones) settled[own.bone] = true;
}

}  // namespace

Result<> rest_in_bind_pose(Hierarchy& hierarchy) {
  std::vector<MeshInstance> meshes = hierarchy.meshes;
  std::ranges::stable_sort(meshes, std::greater(),
                           [](const MeshInstance& instance) { return instance.mesh->mNumBones; });
  std::vector<bool> settled(hierarchy.skeleton.size());
  for (const MeshInstance& instance : meshes) {
    const Result<std::vector<BoundBone>> bones = weighted_bones(hierarchy, instance);
    if (!bones) return fail(bones);
    if (!bones->empty()) rest_in_bind_pose(*instance.mesh, *bones, hierarchy.skeleton, settled);
  }
  return {};
}

}  // namespace elbowroom::importing
