#include "support/text_fbx.hpp"

#include "rig/angles.hpp"

namespace elbowroom::test {
namespace {

constexpr double ticks_per_second = 46'186'158'000;

constexpr const char* one_material = R"(LayerElementMaterial: 0 {
MappingInformationType: "AllSame"
ReferenceInformationType: "IndexToDirect"
Materials: *1 {
a: 0
}
}
Layer: 0 {
LayerElement:  {
Type: "LayerElementMaterial"
TypedIndex: 0
}
}
)";

/// FBX turns about X first: R = Rz · Ry · Rx.
vec3 fbx_angles(quat rotation) { return -euler_triples(conjugate(rotation))[0]; }

template <class Number>
std::string array(std::string_view name, const std::vector<Number>& numbers) {
  std::string text = std::format("{}: *{} {{\na: ", name, numbers.size());
  for (const Number number : numbers) text += std::format("{},", number);
  text.back() = '\n';
  return text + "}\n";
}

std::string property(std::string_view name, vec3 v) {
  return std::format("P: \"{}\", \"Vector3D\", \"\", \"A\",{},{},{}\n", name, v.x, v.y, v.z);
}

class Writer {
 public:
  Writer(const Model& model, const TextFbxOptions& options)
      : skeleton_(model.skeleton), options_(options), units_(100 / options.centimetres_per_unit) {
    for (int bone = 0; bone < skeleton_.size(); ++bone) {
      const Transform& rest = skeleton_.rest[bone];
      const int parent = skeleton_.parents[bone];
      bones_.push_back(add("Model", skeleton_.names[bone], "LimbNode",
                           "Properties70:  {\n" +
                               property("PreRotation", fbx_angles(rest.rotation)) +
                               property("Lcl Translation", rest.translation * units_) + "}\n"));
      connect(bones_.back(), parent == no_bone ? 0 : bones_[parent]);
    }
    for (const Mesh& mesh : model.meshes) add_mesh(mesh);
  }

  void add_take(const Clip& clip) {
    const int stack = add("AnimationStack", clip.name, "");
    const int layer = add("AnimationLayer", "Layer0", "");
    connect(layer, stack);
    for (int bone = 0; bone < skeleton_.size() && !clip.frames.empty(); ++bone) {
      std::vector<vec3> angles;
      std::vector<vec3> translations;
      for (const Pose& pose : clip.frames) {
        angles.push_back(
            fbx_angles(conjugate(skeleton_.rest[bone].rotation) * pose[bone].rotation));
        translations.push_back(pose[bone].translation * units_);
      }
      add_curves(clip, layer, bone, "Lcl Rotation", angles);
      if (bone == 0) add_curves(clip, layer, bone, "Lcl Translation", translations);
    }
  }

  [[nodiscard]] std::string text(double fps) const {
    const int time_mode = fps == 24 ? 11 : (fps == 60 ? 3 : 6);
    return std::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension:  {{\nFBXHeaderVersion: 1003\n"
        "FBXVersion: 7400\n}}\nGlobalSettings:  {{\nProperties70:  {{\n"
        "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",{}\n"
        "P: \"TimeMode\", \"enum\", \"\", \"\",{}\n}}\n}}\n"
        "Objects:  {{\n{}}}\nConnections:  {{\n{}}}\n",
        options_.centimetres_per_unit, time_mode, objects_, connections_);
  }

 private:
  int add(std::string_view type, std::string_view name, std::string_view kind,
          const std::string& contents = "") {
    const std::string_view scope = type == "AnimationStack" ? "AnimStack" : type;
    objects_ += std::format("{}: {}, \"{}::{}\", \"{}\" {{\n{}}}\n", type, ++last_id_, scope, name,
                            kind, contents);
    return last_id_;
  }

  void connect(int child, int parent, std::string_view slot = "") {
    connections_ += slot.empty() ? std::format("C: \"OO\",{},{}\n", child, parent)
                                 : std::format("C: \"OP\",{},{}, \"{}\"\n", child, parent, slot);
  }

  void add_mesh(const Mesh& mesh) {
    const mat4 bind_turn = mat4_cast(angleAxis(options_.mesh_faces_x ? pi / 2 : 0, y_axis));
    std::vector<float> coordinates;
    for (const vec3 position : mesh.positions) {
      const vec3 bound = transform_point(bind_turn, position) * units_;
      coordinates.insert(coordinates.end(), {bound.x, bound.y, bound.z});
    }
    std::vector<int> corners;
    for (const Face& face : mesh.faces) {
      const glm::ivec3 at(face[0], face[1], face[2]);
      corners.insert(corners.end(), {at.x, at.y, ~at.z});
    }
    const int node = add("Model", mesh.name, "Mesh");
    const int geometry =
        add("Geometry", mesh.name, "Mesh",
            array("Vertices", coordinates) + array("PolygonVertexIndex", corners) + one_material);
    connect(node, 0);
    connect(geometry, node);
    add_material(node);
    if (!mesh.influences.empty()) add_skin(mesh, geometry, bind_turn);
  }

  void add_material(int node) {
    const int material = add("Material", "Cloth", "", "ShadingModel: \"phong\"\n");
    connect(material, node);
    if (options_.texture_path.empty()) return;
    const std::string paths =
        std::format("FileName: \"{0}\"\nRelativeFilename: \"{0}\"\n", options_.texture_path);
    connect(add("Texture", "Colour", "", paths), material, "DiffuseColor");
  }

  void add_skin(const Mesh& mesh, int geometry, const mat4& bind_turn) {
    const auto numbers_of = [](const mat4& m) { return std::vector(&m[0][0], &m[0][0] + 16); };
    const int skin = add("Deformer", "Skin", "Skin");
    connect(skin, geometry);
    const ModelPose rest = to_model(skeleton_, skeleton_.rest);
    for (int bone = 0; bone < skeleton_.size(); ++bone) {
      std::vector<int> vertices;
      std::vector<float> weights;
      for (int vertex = 0; vertex < count_of(mesh.influences); ++vertex) {
        const Influences& influences = mesh.influences[vertex];
        for (int i = 0; i < max_influences; ++i) {
          if (influences.bones[i] != bone || influences.weights[i] == 0) continue;
          vertices.push_back(vertex);
          weights.push_back(influences.weights[i]);
        }
      }
      if (vertices.empty()) continue;
      mat4 link = bind_turn * rest[bone].matrix;
      link[3] *= vec4(vec3(units_), 1);
      const int cluster = add("Deformer", "Cluster", "Cluster",
                              array("Indexes", vertices) + array("Weights", weights) +
                                  array("Transform", numbers_of(inverse(link))) +
                                  array("TransformLink", numbers_of(link)));
      connect(cluster, skin);
      connect(bones_[bone], cluster);
    }
  }

  void add_curves(const Clip& clip, int layer, int bone, std::string_view slot,
                  const std::vector<vec3>& keys) {
    const int node = add("AnimationCurveNode", slot, "");
    connect(node, layer);
    connect(node, bones_[bone], slot);
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<int64_t> times;
      std::vector<float> values;
      for (int frame = 0; frame < clip.frame_count(); ++frame) {
        times.push_back(std::llround(clip.time_of(frame) * ticks_per_second));
        values.push_back(keys[frame][axis]);
      }
      connect(
          add("AnimationCurve", "", "", array("KeyTime", times) + array("KeyValueFloat", values)),
          node, std::string("d|") + "XYZ"[axis]);
    }
  }

  const Skeleton& skeleton_;
  const TextFbxOptions& options_;
  float units_;  ///< In a metre.
  int last_id_ = 1000;
  std::vector<int> bones_;
  std::string objects_;
  std::string connections_;
};

}  // namespace

std::string text_fbx(const Model& model, const std::vector<Clip>& takes,
                     const TextFbxOptions& options) {
  Writer writer(model, options);
  if (options.empty_take_first) writer.add_take({.name = "Take 001"});
  for (const Clip& take : takes) writer.add_take(take);
  return writer.text(takes.empty() ? 30 : takes.front().fps);
}

}  // namespace elbowroom::test
