#include <algorithm>
#include <span>
#include <unordered_set>

#include "io/import/assimp_scene.hpp"
#include "io/import/model_limits.hpp"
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
    const bool is_skin_bone = skin_bones.contains(node->mName.C_Str());
    if (!has_rigid_mesh && !is_end && !is_skin_bone) continue;
    while (node && kept.insert(node).second) node = node->mParent;
  }
  return kept;
}

/// An axis of no length becomes a unit one, at right angles to the others where they tell how.
bool restore_lost_axes(mat4& matrix) {
  const auto is_lost = [&](int axis) {
    return length(vec3(matrix[axis % 3])) <= 1 / model_limits::magnitude;
  };
  const bool has_lost_axes = is_lost(0) || is_lost(1) || is_lost(2);
  if (is_lost(0) && is_lost(1) && is_lost(2))
    matrix = {vec4(x_axis, 0), vec4(y_axis, 0), vec4(z_axis, 0), matrix[3]};
  for (int axis = 0; axis < 3; ++axis) {
    if (!is_lost(axis)) continue;
    const vec3 next(matrix[(axis + 1) % 3]);
    const vec3 last(matrix[(axis + 2) % 3]);
    matrix[axis] = vec4(direction_or(cross(next, last), perpendicular_to(next + last)), 0);
  }
  return has_lost_axes;
}

struct Ancestry {
  uint64_t depth = 0;
  bool has_pivots = false;
  mat4 as_assimp_has_it{1};
  mat4 with_pivots{1};
};

class HierarchyReader {
 public:
  explicit HierarchyReader(const Prepared& prepared) : prepared_(prepared) {}

  /// Parents come first.
  Result<> add(const aiScene& scene, const aiNode& node, bool is_bone) {
    const auto found = prepared_.aliases.find(node.mName.C_Str());
    const Alias* alias = found == prepared_.aliases.end() ? nullptr : &found->second;
    const std::string name = alias ? alias->name : node.mName.C_Str();
    const Pivots* pivots = alias && alias->pivots != Pivots() ? &alias->pivots : nullptr;
    mat4 matrix = to_glm(node.mTransformation);
    if (restore_lost_axes(matrix) && is_bone) zero_scales_.note(name);
    const Transform plain = to_transform(matrix);
    const Transform rest = pivots ? pivots->applied_to(plain) : plain;
    if (is_bone && !is_finite(rest))
      return fail("bone '{}' has a transform that is not a number; export it again", name);

    const Ancestry above = ancestries_[node.mParent];
    const Ancestry& own =
        ancestries_[&node] = {above.depth + (node.mParent ? 1 : 0), above.has_pivots || pivots,
                              above.as_assimp_has_it * matrix, above.with_pivots * to_matrix(rest)};
    deepest_ = std::max(deepest_, own.depth);
    const bool has_own_name = alias && !alias->name_in_file.empty();
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      MeshInstance& instance = hierarchy_.meshes.emplace_back(
          &node, scene.mMeshes[index], has_own_name ? alias->name_in_file : name);
      // Assimp's bind matrices start from where it takes the mesh's node to be.
      if (own.has_pivots && instance.mesh->HasBones())
        instance.correction = inverse(own.as_assimp_has_it) * own.with_pivots;
      if (pivots) instance.correction *= to_matrix(pivots->geometry);
    }
    if (!is_bone) return {};
    if (has_own_name && name != alias->name_in_file && node.mNumMeshes == 0) renamed_.note(name);
    add_bone(node, name, rest);
    hierarchy_.pivots.push_back(pivots);
    hierarchy_.without_pivots.push_back(plain);
    return {};
  }

  Result<Hierarchy> finish(Purpose purpose, std::vector<std::string>& warnings) {
    if (auto within = model_limits::depth.check(deepest_); !within) return fail(within);
    zero_scales_.report(tr("a scale of zero"), tr("it is taken as 1"), warnings);
    if (purpose == Purpose::Character) {
      renamed_.report(tr("the name of another bone in the file"), tr("a number is added"),
                      warnings);
      ambiguous_.report(tr("the name of another bone"),
                        tr("keys and weights may go to the wrong one"), warnings);
    }
    return std::move(hierarchy_);
  }

 private:
  void add_bone(const aiNode& node, const std::string& name, const Transform& rest) {
    const auto found = hierarchy_.bone_of_node.find(node.mParent);
    const int parent = found == hierarchy_.bone_of_node.end() ? no_bone : found->second;
    const int bone = hierarchy_.bone_of_node[&node] = hierarchy_.skeleton.add(name, parent, rest);
    // Collada has no aliases. Of a mesh and a joint with one name, tracks and weights mean the
    // joint.
    hierarchy_.bone_named.try_emplace(node.mName.C_Str(), bone);
    if (node.mNumMeshes > 0) return;
    hierarchy_.bone_named[node.mName.C_Str()] = bone;
    if (!joint_names_.insert(name).second) ambiguous_.note(name);
  }

  const Prepared& prepared_;
  Hierarchy hierarchy_;
  std::unordered_map<const aiNode*, Ancestry> ancestries_;
  Names joint_names_;
  uint64_t deepest_ = 0;
  Repairs zero_scales_;
  Repairs renamed_;
  Repairs ambiguous_;
};

}  // namespace

Result<Hierarchy> read_hierarchy(const aiScene& scene, const Prepared& prepared, Purpose purpose,
                                 std::vector<std::string>& warnings) {
  const Names skin_bones = names_in_use(scene);
  const std::vector<const aiNode*> nodes = nodes_in_order(scene, purpose == Purpose::Prop);
  auto kept = nodes_to_keep(scene, nodes, skin_bones);
  // The root is made up, by Assimp or in preparing the file.
  if (scene.mRootNode->mNumMeshes == 0) kept.erase(scene.mRootNode);
  if (auto within = model_limits::nodes.check(kept.size()); !within) return fail(within);

  HierarchyReader reader(prepared);
  for (const aiNode* node : nodes) {
    if (auto added = reader.add(scene, *node, kept.contains(node)); !added) return fail(added);
  }
  return reader.finish(purpose, warnings).transform([&](Hierarchy hierarchy) {
    hierarchy.has_bones = !skin_bones.empty() ||
                          find_mapping(hierarchy.skeleton, {}).is_humanoid() ||
                          (scene.mNumMeshes == 0 && hierarchy.skeleton.size() > 1);
    return hierarchy;
  });
}

}  // namespace elbowroom::importing
