#include <algorithm>
#include <map>

#include "io/export/glb_document.hpp"
#include "io/export/names.hpp"
#include "io/export/writers.hpp"
#include "io/prop_mark.hpp"

namespace elbowroom::exporting {
namespace {

Json to_json(vec3 v) { return {v.x, v.y, v.z}; }

vec4 unit_xyzw(quat rotation) {
  const quat unit = normalize(rotation);
  return clamp(vec4(unit.x, unit.y, unit.z, unit.w), -1.0f, 1.0f);
}

Json node_at(std::string_view name, const Transform& rest) {
  const vec4 rotation = unit_xyzw(rest.rotation);
  Json node{{"name", as_utf8(name)},
            {"translation", to_json(rest.translation)},
            {"rotation", {rotation.x, rotation.y, rotation.z, rotation.w}}};
  if (rest.scale != vec3(1)) node["scale"] = to_json(rest.scale);
  return node;
}

/// Each bone becomes the node of its own index.
void add_bones(const Skeleton& skeleton, GlbDocument& document) {
  for (int bone = 0; bone < skeleton.size(); ++bone) {
    document.add("nodes", node_at(skeleton.names[bone], skeleton.rest[bone]));
    if (const int parent = skeleton.parents[bone]; parent != no_bone) {
      document["nodes"][parent]["children"].push_back(bone);
    }
  }
}

/// The skeleton's roots, or one new node above them if the skin spans several, which glTF forbids.
std::vector<int> add_roots(const Scene& scene, GlbDocument& document) {
  const Skeleton& skeleton = scene.skeleton();
  std::vector<int> roots = skeleton.children(no_bone);
  const int first = root_of(skeleton, scene.joints.front());
  const auto shares_root = [&](int joint) { return root_of(skeleton, joint) == first; };
  if (std::ranges::all_of(scene.joints, shares_root)) return roots;
  return {document.add("nodes", {{"name", common_root_name}, {"children", roots}})};
}

/// Written even with no mesh, since it is what tells a reader that the nodes are bones.
int add_skin(const Scene& scene, GlbDocument& document) {
  std::vector<mat4> inverse_binds;
  inverse_binds.reserve(scene.joints.size());
  for (const int bone : scene.joints) {
    // Inverting leaves rounding in the last row, which must be exactly (0, 0, 0, 1).
    inverse_binds.emplace_back(glm::mat4x3(scene.character->inverse_rest[bone]));
  }
  return document.add("skins",
                      {{"name", common_root_name},
                       {"joints", scene.joints},
                       {"inverseBindMatrices", document.add_accessor(inverse_binds, "MAT4")}});
}

/// Gives each prop's node.
std::vector<int> add_prop_nodes(const Scene& scene, GlbDocument& document) {
  std::vector<int> meshes;
  meshes.reserve(scene.prop_models.size());
  for (const auto& [model, object] : scene.prop_models)
    meshes.push_back(add_mesh(scene, *model, add_materials(*model, document), object, document));
  std::vector<int> nodes;
  for (const PropNode& prop : scene.props) {
    const Rigid& start = prop.frames.front();
    Json node = node_at(prop.name, {start.position, start.rotation, prop.scale});
    node["mesh"] = meshes[prop.model];
    node["extras"][prop_mark] = 1;
    nodes.push_back(document.add("nodes", std::move(node)));
  }
  return nodes;
}

class GlbAnimationWriter {
 public:
  GlbAnimationWriter(const Scene& scene, GlbDocument& document)
      : scene_(scene), clip_(*scene.clip), document_(document) {}

  void write(const std::vector<int>& prop_nodes) {
    for (int bone = 0; bone < scene_.skeleton().size(); ++bone) {
      const BoneKeys& keys = scene_.keys[bone];
      add_vectors(bone, "translation", &Transform::translation, scene_.key_count(keys.translation));
      add_rotations(bone, scene_.key_count(keys.rotation), scene_.skeleton().rest[bone].rotation,
                    [&](int frame) { return clip_.frames[frame][bone].rotation; });
      add_vectors(bone, "scale", &Transform::scale, scene_.key_count(keys.scale));
    }
    for (size_t prop = 0; prop < prop_nodes.size(); ++prop)
      add_prop(prop_nodes[prop], scene_.props[prop].frames);
    animation_["name"] = as_utf8(scene_.clip_name());
    document_.add("animations", std::move(animation_));
  }

 private:
  void add_vectors(int bone, const char* path, vec3 Transform::* part, int count) {
    if (count == 0) return;
    std::vector<vec3> values(count);
    for (int frame = 0; frame < count; ++frame) values[frame] = clip_.frames[frame][bone].*part;
    add_channel(bone, path, count, document_.add_accessor(values, "VEC3"));
  }

  void add_prop(int node, const std::vector<Rigid>& frames) {
    const int count = count_of(frames);
    if (count == 1) return;
    std::vector<vec3> positions(count);
    std::ranges::transform(frames, positions.begin(), &Rigid::position);
    add_channel(node, "translation", count, document_.add_accessor(positions, "VEC3"));
    add_rotations(node, count, frames[0].rotation,
                  [&](int frame) { return frames[frame].rotation; });
  }

  template <class RotationOn>
  void add_rotations(int node, int count, quat rest, RotationOn rotation_on) {
    if (count == 0) return;
    std::vector<vec4> values(count);
    vec4 previous = unit_xyzw(rest);
    for (int frame = 0; frame < count; ++frame) {
      // Blender interpolates each component alone, so a change of sign would spin the bone.
      const vec4 value = unit_xyzw(rotation_on(frame));
      previous = values[frame] = dot(value, previous) < 0 ? -value : value;
    }
    add_channel(node, "rotation", count, document_.add_accessor(values, "VEC4"));
  }

  void add_channel(int node, const char* path, int count, int values) {
    animation_["channels"].push_back(
        {{"sampler", animation_["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    animation_["samplers"].push_back({{"input", times(count)}, {"output", values}});
  }

  int times(int count) {
    const auto [known, is_new] = times_of_count_.try_emplace(count);
    if (!is_new) return known->second;
    std::vector<float> times_s(count);
    for (int frame = 0; frame < count; ++frame) {
      times_s[frame] = static_cast<float>(clip_.time_of(frame));
    }
    return known->second = document_.add_times(times_s);
  }

  const Scene& scene_;
  const Clip& clip_;
  GlbDocument& document_;
  Json animation_{{"channels", Json::array()}, {"samplers", Json::array()}};
  std::map<int, int> times_of_count_;
};

}  // namespace

std::string write_glb(const Scene& scene) {
  GlbDocument document;
  add_bones(scene.skeleton(), document);
  std::vector<int> roots = add_roots(scene, document);
  const int skin = add_skin(scene, document);
  std::vector<int> materials;
  if (!scene.objects.empty()) materials = add_materials(*scene.character, document);
  for (const Object& object : scene.objects) {
    const int mesh = add_mesh(scene, *scene.character, materials, object, document);
    roots.push_back(
        document.add("nodes", {{"name", as_utf8(object.name)}, {"mesh", mesh}, {"skin", skin}}));
  }
  const std::vector<int> props = add_prop_nodes(scene, document);
  roots.append_range(props);
  GlbAnimationWriter(scene, document).write(props);
  document["scene"] = document.add("scenes", {{"nodes", roots}});
  return std::move(document).to_bytes();
}

}  // namespace elbowroom::exporting
