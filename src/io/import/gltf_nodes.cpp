#include <algorithm>
#include <set>

#include "io/import/gltf_json.hpp"
#include "io/import/model_limits.hpp"

namespace elbowroom::importing {
namespace {

Result<std::vector<FileNode>> read_gltf_nodes(Gltf& root) {
  const std::span<Gltf> listed = list_of(root, "nodes");
  std::vector<FileNode> nodes;
  for (const Gltf& node : listed)
    nodes.push_back({.name = node.value("name", ""), .has_mesh = node.contains("mesh")});
  for (int parent = 0; parent < count_of(nodes); ++parent) {
    for (const Gltf& index : list_of(listed[parent], "children")) {
      FileNode& child = nodes.at(whole_of(index));
      if (std::exchange(child.parent, parent) >= 0)
        return fail("'{}' has two parents, or the hierarchy is a loop; export it again",
                    child.name);
    }
  }
  return settle_nodes(nodes).transform([&] { return std::move(nodes); });
}

/// Leaves one scene with one root, which is made up. A file of animations may have no scene, and
/// some exporters leave a skin's joints out of theirs. Gives whether each node is in it.
std::vector<bool> settle_scene(Gltf& root, const std::vector<FileNode>& nodes,
                               std::vector<std::string>& warnings) {
  std::vector<size_t> top_of(nodes.size());
  for (size_t node = 0; node < nodes.size(); ++node) {
    for (top_of[node] = node; nodes[top_of[node]].parent >= 0;)
      top_of[node] = nodes[top_of[node]].parent;
  }
  std::vector<size_t> tops;
  std::vector<bool> is_top(nodes.size());
  const auto include = [&](size_t node) {
    if (!is_top[top_of.at(node)]) tops.push_back(top_of[node]);
    is_top[top_of[node]] = true;
  };
  const size_t scenes = list_of(root, "scenes").size();
  if (scenes > 0) {
    Gltf& scene = item_of(root, "scenes", root.value("scene", Gltf(0)));
    for (const Gltf& node : list_of(scene, "nodes")) include(whole_of(node));
    if (scenes > 1 && !tops.empty())
      warnings.push_back(tr("it has {} scenes; only its main one is read", scenes));
  }
  const bool takes_all = tops.empty();
  for (size_t node = 0; node < nodes.size() && takes_all; ++node) include(node);
  std::set<size_t> skins;
  for (size_t node = 0; node < nodes.size(); ++node) {
    const Gltf& json = root.at("nodes").at(node);
    if (is_top[top_of[node]] && json.contains("skin")) skins.insert(whole_of(json.at("skin")));
  }
  for (const size_t skin : skins) {
    for (const Gltf& joint : list_of(root.at("skins").at(skin), "joints")) include(whole_of(joint));
  }

  root["nodes"].push_back({{"name", "$"}, {"children", tops}});
  root["scenes"] = Gltf::array({{{"nodes", Gltf::array({nodes.size()})}}});
  root["scene"] = 0;
  std::vector<bool> in_scene(nodes.size());
  for (size_t node = 0; node < nodes.size(); ++node) in_scene[node] = is_top[top_of[node]];
  return in_scene;
}

/// Assimp keeps a skin with the mesh rather than the node, so each skin needs its own copy.
void copy_shared_meshes(Gltf& root) {
  std::set<size_t> used;
  std::map<std::pair<size_t, size_t>, size_t> mesh_for;
  for (Gltf& node : list_of(root, "nodes")) {
    if (!node.contains("mesh")) continue;
    const size_t mesh = whole_of(node["mesh"]);
    const auto [known, is_new] =
        mesh_for.try_emplace({mesh, whole_of(node.value("skin", Gltf(-1)))}, mesh);
    if (is_new && !used.insert(mesh).second) {
      known->second = root.at("meshes").size();
      root["meshes"].push_back(Gltf(root["meshes"].at(mesh)));
    }
    node["mesh"] = known->second;
  }
}

Result<> check_gltf_vertices(Gltf& root, const std::vector<bool>& in_scene) {
  std::vector<uint64_t> of_mesh;
  for (Gltf& mesh : list_of(root, "meshes")) {
    uint64_t& count = of_mesh.emplace_back();
    std::set<size_t> counted;  // The primitives of a mesh often share one list of vertices.
    for (const Gltf& primitive : list_of(mesh, "primitives")) {
      const Gltf positions = primitive.at("attributes").value("POSITION", Gltf());
      if (!positions.is_null() && counted.insert(whole_of(positions)).second)
        count += whole_of(item_of(root, "accessors", positions).at("count"));
    }
  }
  uint64_t vertices = 0;
  for (size_t node = 0; node < in_scene.size(); ++node) {
    const Gltf& json = root.at("nodes").at(node);
    if (in_scene[node] && json.contains("mesh")) vertices += of_mesh.at(whole_of(json.at("mesh")));
  }
  return model_limits::vertices.check(vertices);
}

/// VRM 1 and its animations call the thumb's bones metacarpal, proximal and distal.
std::string as_in_vrm_0(const std::string& joint) {
  for (const std::string side : {"left", "right"}) {
    if (joint == side + "ThumbMetacarpal") return side + "ThumbProximal";
    if (joint == side + "ThumbProximal") return side + "ThumbIntermediate";
  }
  return joint;
}

void read_stated_joints(const Gltf& root, const std::vector<FileNode>& nodes, Prepared& prepared) {
  for (const char* extension : {"VRM", "VRMC_vrm", "VRMC_vrm_animation"}) {
    const Gltf::json_pointer place(std::format("/extensions/{}/humanoid/humanBones", extension));
    if (!root.contains(place)) continue;
    prepared.format = FileFormat::Vrm;
    prepared.stated_joints.clear();
    const Gltf& bones = root.at(place);
    for (const auto& [key, bone] : bones.items()) {
      // Exporters list the joints that a rig lacks too, with no node or with -1.
      const size_t node = bone.contains("node") ? whole_of(bone.at("node")) : nodes.size();
      if (node >= nodes.size()) continue;
      prepared.stated_joints[bones.is_array() ? bone.value("bone", "") : as_in_vrm_0(key)] =
          nodes[node].unique_name;
    }
  }
}

}  // namespace

Result<> prepare_gltf_nodes(Gltf& root, Prepared& prepared) {
  const Result<std::vector<FileNode>> nodes = read_gltf_nodes(root);
  if (!nodes) return fail(nodes);
  for (size_t node = 0; node < nodes->size(); ++node) {
    if ((*nodes)[node].has_alias())
      root["nodes"][node]["name"] = add_alias((*nodes)[node], prepared);
  }
  read_stated_joints(root, *nodes, prepared);
  const std::vector<bool> in_scene = settle_scene(root, *nodes, prepared.warnings);
  return check_gltf_vertices(root, in_scene).transform([&] { copy_shared_meshes(root); });
}

}  // namespace elbowroom::importing
