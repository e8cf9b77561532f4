#include <algorithm>
#include <span>

#include "base/language.hpp"
#include "io/import/assimp_scene.hpp"
#include "io/import/model_limits.hpp"
#include "rig/skinning.hpp"

namespace elbowroom::importing {
namespace {

/// Skin weights, and the matrix that takes each vertex from the file to the rest pose.
struct Binding {
  std::vector<Influences> influences;
  std::vector<mat4> to_rest;
  size_t unweighted = 0;
  bool has_stray_weights = false;
};

/// A vertex with no weights would stay behind; it goes with the nearest bone.
void adopt_unweighted(const aiMesh& source, const ModelPose& rest, const std::vector<mat4>& palette,
                      const std::vector<int>& bones, Binding& binding) {
  for (unsigned vertex = 0; vertex < source.mNumVertices; ++vertex) {
    if (binding.influences[vertex].weights[0] > 0) continue;
    const vec3 position = to_glm(source.mVertices[vertex]);
    const int nearest = std::ranges::min(bones, {}, [&](int bone) {
      return length_squared(transform_point(palette[bone], position) - rest[bone].position());
    });
    binding.influences[vertex].add(nearest, 1);
    ++binding.unweighted;
  }
}

Binding bind(const MeshInstance& instance, const Hierarchy& hierarchy, const ModelPose& rest) {
  const aiMesh& source = *instance.mesh;
  Binding binding{.influences = std::vector<Influences>(source.mNumVertices)};
  std::vector<mat4> palette(rest.size());
  std::vector<int> bones;
  for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
    const int index = hierarchy.find(bone->mName);
    const bool is_usable = index != no_bone && is_invertible(instance.to_bone(*bone));
    if (is_usable) {
      bones.push_back(index);
      palette[index] = rest[index].matrix * instance.to_bone(*bone);
    }
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
      if (weight.mWeight == 0) continue;
      if (is_usable && weight.mVertexId < source.mNumVertices && weight.mWeight > 0 &&
          weight.mWeight < model_limits::magnitude) {
        binding.influences[weight.mVertexId].add(index, weight.mWeight);
      } else {
        binding.has_stray_weights = true;
      }
    }
  }
  const bool rigid = bones.empty();
  if (rigid) {
    const auto own = hierarchy.bone_of_node.find(instance.node);
    bones.push_back(own == hierarchy.bone_of_node.end() ? 0 : own->second);
    palette[bones[0]] = rest[bones[0]].matrix * instance.correction;
  }
  adopt_unweighted(source, rest, palette, bones, binding);
  if (rigid) binding.unweighted = 0;

  binding.to_rest.reserve(source.mNumVertices);
  for (Influences& influences : binding.influences) {
    influences.normalize();
    binding.to_rest.push_back(blended_matrix(influences, palette));
  }
  return binding;
}

vec3 transform_normal(const mat4& matrix, const aiVector3D& normal) {
  const vec3 moved = transpose(inverse(mat3(matrix))) * to_glm(normal);
  return is_finite(moved) ? direction_or(moved, y_axis) : moved;
}

BlendShape read_blend_shape(const aiAnimMesh& target, const Mesh& mesh, const Binding& binding) {
  BlendShape shape{.name = target.mName.C_Str()};
  // Assimp names an FBX shape "channel.geometry", and the two are nearly always the same.
  const std::string first_half = shape.name.substr(0, shape.name.size() / 2);
  if (shape.name == first_half + "." + first_half) shape.name = first_half;
  for (unsigned i = 0; i < target.mNumVertices; ++i) {
    const mat4& matrix = binding.to_rest[i];
    shape.position_offsets.push_back(transform_point(matrix, to_glm(target.mVertices[i])) -
                                     mesh.positions[i]);
    if (target.HasNormals()) {
      shape.normal_offsets.push_back(transform_normal(matrix, target.mNormals[i]) -
                                     mesh.normals[i]);
    }
  }
  return shape;
}

Mesh read_mesh(const MeshInstance& instance, Binding binding) {
  const aiMesh& source = *instance.mesh;
  Mesh mesh{.name = instance.name, .material = static_cast<int>(source.mMaterialIndex)};
  for (unsigned i = 0; i < source.mNumVertices; ++i) {
    mesh.positions.push_back(transform_point(binding.to_rest[i], to_glm(source.mVertices[i])));
    mesh.normals.push_back(
        source.HasNormals() ? transform_normal(binding.to_rest[i], source.mNormals[i]) : y_axis);
    if (source.HasTextureCoords(0)) {
      const aiVector3D& uv = source.mTextureCoords[0][i];
      mesh.uvs.emplace_back(uv.x, 1 - uv.y);
    }
    if (source.HasVertexColors(0)) {
      const aiColor4D& colour = source.mColors[0][i];
      mesh.colours.emplace_back(colour.r, colour.g, colour.b, colour.a);
    }
  }
  const bool mirrored = determinant(mat3(binding.to_rest[0])) < 0;
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    mesh.faces.push_back(
        {face.mIndices[0], face.mIndices[mirrored ? 2 : 1], face.mIndices[mirrored ? 1 : 2]});
  }
  for (const aiAnimMesh* target : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
    if (is_shape_of(*target, source)) {
      mesh.blend_shapes.push_back(read_blend_shape(*target, mesh, binding));
    }
  }
  mesh.influences = std::move(binding.influences);
  return mesh;
}

template <class Vector>
bool replace_wild(std::vector<Vector>& values, Vector plain) {
  bool replaced = false;
  for (Vector& value : values) {
    if (all(lessThan(abs(value), Vector(model_limits::magnitude)))) continue;
    value = plain;
    replaced = true;
  }
  return replaced;
}

/// Says whether anything but a position was not a number.
bool repair_surface(Mesh& mesh) {
  bool repaired = replace_wild(mesh.normals, y_axis);
  repaired |= replace_wild(mesh.uvs, vec2(0));
  repaired |= replace_wild(mesh.colours, vec4(1));
  for (BlendShape& shape : mesh.blend_shapes) {
    repaired |= replace_wild(shape.position_offsets, vec3(0));
    repaired |= replace_wild(shape.normal_offsets, vec3(0));
  }
  return repaired;
}

}  // namespace

std::vector<Mesh> read_meshes(const Hierarchy& hierarchy, std::vector<std::string>& warnings) {
  const ModelPose rest = to_model(hierarchy.skeleton, hierarchy.skeleton.rest);
  std::vector<Mesh> meshes;
  Repairs stray_weights;
  Repairs surfaces;
  for (const MeshInstance& instance : hierarchy.meshes) {
    if (instance.mesh->mNumVertices == 0) continue;
    Binding binding = bind(instance, hierarchy, rest);
    if (binding.unweighted > 0) {
      warnings.push_back(
          tr("mesh '{}' has no skin weights on {} of its vertices; they "
             "follow the nearest bone",
             instance.name, binding.unweighted));
    }
    if (binding.has_stray_weights) stray_weights.note(instance.name);
    Mesh mesh = read_mesh(instance, std::move(binding));
    if (mesh.faces.empty()) continue;
    if (repair_surface(mesh)) surfaces.note(mesh.name);
    meshes.push_back(std::move(mesh));
  }
  stray_weights.report(
      tr("weights that are negative, not numbers, or for a bone that is not there"),
      tr("those are left out"), warnings, tr("mesh "));
  surfaces.report(tr("normals, colours, UVs or blend shapes that are not numbers"),
                  tr("those are given plain values"), warnings, tr("mesh "));
  return meshes;
}

}  // namespace elbowroom::importing
