#include <algorithm>
#include <set>

#include "io/import/fbx_outline.hpp"
#include "io/import/model_limits.hpp"
#include "io/import/prepare.hpp"

namespace elbowroom::importing {
namespace {

using namespace std::string_view_literals;

struct FbxModel {
  std::string_view label;  ///< Its name and class, where they lie in the file.
  Pivots pivots;
};

/// A binary file has "Hips\0\1Model", and a text file "Model::Hips".
std::string name_in_label(std::string_view label, bool is_binary) {
  if (const size_t end = label.find("\0\1"sv); end != std::string_view::npos)
    return std::string(label.substr(0, end));
  if (label.starts_with("Model::")) label.remove_prefix(7);
  std::string name;
  while (!label.empty()) {
    const bool is_quote = !is_binary && label.starts_with("&quot;");
    name += is_quote ? '"' : label.front();
    label.remove_prefix(is_quote ? 6 : 1);
  }
  return name;
}

/// These turn about X first, whatever the node's own order is.
quat from_fbx_angles(vec3 angles_deg) { return quat(radians(angles_deg)); }

/// False for any other property.
bool read_pivot(const FbxOutline& property, Pivots& pivots) {
  const std::string_view name = property.value(0).text;
  const glm::dvec3 numbers(property.value(4).number, property.value(5).number,
                           property.value(6).number);
  const vec3 value(clamp(numbers, -1e30, 1e30));
  if (name == "RotationOffset") {
    pivots.rotation_offset = value;
  } else if (name == "RotationPivot") {
    pivots.rotation_pivot = value;
  } else if (name == "PostRotation") {
    pivots.post_rotation = from_fbx_angles(value);
  } else if (name == "ScalingOffset") {
    pivots.scaling_offset = value;
  } else if (name == "ScalingPivot") {
    pivots.scaling_pivot = value;
  } else if (name == "GeometricTranslation") {
    pivots.geometry.translation = value;
  } else if (name == "GeometricRotation") {
    pivots.geometry.rotation = from_fbx_angles(value);
  } else if (name == "GeometricScaling") {
    pivots.geometry.scale = value;
  } else {
    return false;
  }
  return true;
}

/// From the lengths of the arrays, so that a huge file is refused before it is unpacked.
Result<> check_fbx_sizes(const FbxOutline& objects) {
  const auto length_of = [](const FbxOutline& array) {
    return static_cast<uint64_t>(std::clamp<int64_t>(array.value(0).whole, 0, UINT32_MAX));
  };
  uint64_t vertices = 0;
  uint64_t corners = 0;
  uint64_t most_keys = 0;
  for (const FbxOutline& object : objects.children) {
    if (object.name == "Geometry" && object.value(2).text == "Mesh") {
      vertices += length_of(object.child("Vertices")) / 3;
      corners += length_of(object.child("PolygonVertexIndex"));
    }
    most_keys = std::max(most_keys, length_of(object.child("KeyTime")));
  }
  return model_limits::vertices.check(vertices)
      .and_then([&] { return model_limits::triangles.check(corners / 3); })
      .and_then([&] { return model_limits::frames.check(most_keys, tr("a take")); });
}

/// Assimp lets the last layer that keys a bone stand for all of them.
bool has_blended_layers(const FbxOutline& objects, const FbxOutline& connections) {
  std::unordered_map<int64_t, std::string_view> types;
  for (const FbxOutline& object : objects.children) types[object.value(0).whole] = object.name;
  std::set<int64_t> keyed_layers;
  for (const FbxOutline& link : connections.children) {
    if (types[link.value(2).whole] == "AnimationLayer") keyed_layers.insert(link.value(2).whole);
  }
  std::set<int64_t> keyed_takes;
  return std::ranges::any_of(connections.children, [&](const FbxOutline& link) {
    return keyed_layers.erase(link.value(1).whole) > 0 &&
           !keyed_takes.insert(link.value(2).whole).second;
  });
}

}  // namespace

Transform Pivots::applied_to(const Transform& plain) const {
  // FBX has T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹.
  const quat rotation = plain.rotation * conjugate(post_rotation);
  const vec3 inner = scaling_offset + scaling_pivot - plain.scale * scaling_pivot - rotation_pivot;
  return {plain.translation + rotation_offset + rotation_pivot + rotation * inner, rotation,
          plain.scale};
}

/// Every change keeps its length, so that the offsets in a binary file stay right.
Result<> prepare_fbx(Prepared& prepared) {
  const Result<FbxOutline> outline = outline_fbx(prepared.bytes);
  if (!outline) return fail(outline);
  const FbxOutline& objects = outline->child("Objects");
  const FbxOutline& connections = outline->child("Connections");
  if (auto within = check_fbx_sizes(objects); !within) return within;
  const auto overwrite = [&](std::string_view old, std::string_view with) {
    std::ranges::copy(with, prepared.bytes.begin() + (old.data() - prepared.bytes.data()));
  };

  const bool is_binary = prepared.bytes.starts_with(binary_fbx_signature);
  std::vector<FileNode> nodes;
  std::vector<FbxModel> models;
  std::unordered_map<int64_t, int> node_of_id;
  for (const FbxOutline& object : objects.children) {
    if (object.name != "Model") continue;
    FbxModel& model = models.emplace_back(object.value(1).text);
    for (const FbxOutline& property : object.child("Properties70").children) {
      if (read_pivot(property, model.pivots)) overwrite(property.value(0).text, "_");
    }
    node_of_id[object.value(0).whole] = count_of(nodes);
    nodes.push_back({.name = name_in_label(model.label, is_binary),
                     .has_mesh = object.value(2).text == "Mesh",
                     .needs_alias = model.pivots != Pivots() || model.label.contains("&quot;")});
  }
  for (const FbxOutline& link : connections.children) {
    const auto child = node_of_id.find(link.value(1).whole);
    const auto parent = node_of_id.find(link.value(2).whole);
    if (link.value(0).text == "OO" && child != node_of_id.end() && parent != node_of_id.end())
      nodes[child->second].parent = parent->second;
  }
  if (auto settled = settle_nodes(nodes); !settled) return settled;

  for (size_t i = 0; i < nodes.size(); ++i) {
    if (!nodes[i].has_alias()) continue;
    const std::string_view label = models[i].label;
    const std::string alias = add_alias(nodes[i], prepared, label.size());
    if (alias.size() > label.size() || alias.size() > longest_assimp_name)
      return fail("the FBX file is damaged: a node's name can't be read; export it again");
    prepared.aliases[alias].pivots = models[i].pivots;
    overwrite(label, alias);
  }
  if (has_blended_layers(objects, connections)) {
    prepared.warnings.emplace_back(
        tr("a take has several animation layers, which are not blended; bake them into one"));
  }
  return {};
}

}  // namespace elbowroom::importing
