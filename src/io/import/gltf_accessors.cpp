#include <algorithm>
#include <cstring>
#include <set>

#include <assimp/Base64.hpp>

#include "io/import/gltf_json.hpp"
#include "io/import/side_files.hpp"

namespace elbowroom::importing {
namespace {

enum GltfComponent : uint16_t {
  GltfByte = 5120,
  GltfUnsignedByte = 5121,
  GltfShort = 5122,
  GltfUnsignedShort = 5123,
  GltfFloat = 5126
};

template <class Integer>
float unit_number_at(const char* bytes) {
  Integer integer = 0;
  std::memcpy(&integer, bytes, sizeof integer);
  return std::max(ratio(integer, std::numeric_limits<Integer>::max()), -1.0f);
}

float unit_number_at(const char* bytes, size_t component) {
  if (component == GltfByte) return unit_number_at<int8_t>(bytes);
  if (component == GltfUnsignedByte) return unit_number_at<uint8_t>(bytes);
  return component == GltfShort ? unit_number_at<int16_t>(bytes) : unit_number_at<uint16_t>(bytes);
}

std::set<size_t> accessors_of_floats(Gltf& root) {
  std::set<size_t> accessors;
  for (Gltf& mesh : list_of(root, "meshes")) {
    for (const Gltf& primitive : list_of(mesh, "primitives")) {
      for (const auto& [name, accessor] : primitive.at("attributes").items()) {
        if (name.starts_with("WEIGHTS_") || name.starts_with("TEXCOORD_"))
          accessors.insert(whole_of(accessor));
      }
    }
  }
  for (Gltf& animation : list_of(root, "animations")) {
    for (const Gltf& channel : list_of(animation, "channels")) {
      if (channel.at("target").at("path") != "weights")
        accessors.insert(
            whole_of(item_of(animation, "samplers", channel.at("sampler")).at("output")));
    }
  }
  return accessors;
}

class AccessorWidener {
 public:
  AccessorWidener(Gltf& root, std::string_view chunk, const std::filesystem::path& file,
                  std::string& added)
      : root_(root), chunk_(chunk), file_(file), added_(added) {}

  Result<> widen(Gltf& accessor) {
    const size_t component = whole_of(accessor.at("componentType"));
    if (component < GltfByte || component > GltfUnsignedShort) return {};
    if (accessor.contains("sparse") || !accessor.contains("bufferView"))
      return fail("it has sparse integers where floats are usual; export it without quantisation");
    const Gltf& view = item_of(root_, "bufferViews", accessor.at("bufferView"));
    const Result<std::string_view> buffer = buffer_at(whole_of(view.at("buffer")));
    if (!buffer) return fail(buffer);

    const std::string type = accessor.at("type");
    const size_t width = type == "VEC4" ? 4 : (type == "VEC3" ? 3 : 2);
    const size_t size = component < GltfShort ? 1 : 2;
    const size_t count = whole_of(accessor.at("count"));
    const size_t stride = std::max(whole_of(view.value("byteStride", Gltf(0))), width * size);
    const size_t start = whole_of(view.value("byteOffset", Gltf(0))) +
                         whole_of(accessor.value("byteOffset", Gltf(0)));
    if (count == 0 || stride > 252 || start + (count - 1) * stride + width * size > buffer->size())
      return fail("the glTF data reaches past the end of its buffer; export it again");
    std::vector<float> numbers(count * width);
    for (size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] =
          unit_number_at(buffer->data() + start + i / width * stride + i % width * size, component);
    }
    accessor = add_floats(numbers, count, type);
    return {};
  }

  void add_bind_matrices(Gltf& skin) {
    const size_t count = list_of(skin, "joints").size();
    std::vector<float> numbers(16 * count);
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = i % 16 % 5 == 0 ? 1 : 0;
    skin["inverseBindMatrices"] = root_["accessors"].size();
    root_["accessors"].push_back(add_floats(numbers, count, "MAT4"));
  }

 private:
  /// Gives the accessor for them.
  Gltf add_floats(const std::vector<float>& numbers, size_t count, const std::string& type) {
    const size_t size = numbers.size() * sizeof(float);
    root_["bufferViews"].push_back({{"buffer", list_of(root_, "buffers").size()},
                                    {"byteOffset", added_.size()},
                                    {"byteLength", size}});
    added_.append(reinterpret_cast<const char*>(numbers.data()), size);
    return {{"bufferView", root_["bufferViews"].size() - 1},
            {"componentType", GltfFloat},
            {"count", count},
            {"type", type}};
  }

  Result<std::string_view> buffer_at(size_t index) {
    const Gltf& buffer = root_.at("buffers").at(index);
    if (!buffer.contains("uri")) return chunk_;
    if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second;
    const auto& uri = buffer.at("uri").get_ref<const std::string&>();
    if (uri.starts_with("data:")) {
      const std::vector<uint8_t> bytes = Assimp::Base64::Decode(uri.substr(uri.find(',') + 1));
      return buffers_[index].assign(bytes.begin(), bytes.end());
    }
    Result<std::string> bytes = read_side_file(file_, uri);
    if (!bytes) return fail(bytes);
    return buffers_[index] = std::move(*bytes);
  }

  Gltf& root_;
  std::string_view chunk_;
  const std::filesystem::path& file_;
  std::string& added_;
  std::map<size_t, std::string> buffers_;
};

}  // namespace

Result<> widen_accessors(Gltf& root, std::string_view chunk, const std::filesystem::path& file,
                         Prepared& prepared) {
  AccessorWidener widener(root, chunk, file, prepared.added_buffer);
  for (const size_t index : accessors_of_floats(root)) {
    if (auto widened = widener.widen(root.at("accessors").at(index)); !widened) return widened;
  }
  for (Gltf& skin : list_of(root, "skins")) {
    if (!skin.contains("inverseBindMatrices")) widener.add_bind_matrices(skin);
  }
  if (prepared.added_buffer.empty()) return {};
  root["buffers"].push_back(
      {{"uri", added_buffer_name}, {"byteLength", prepared.added_buffer.size()}});
  return {};
}

}  // namespace elbowroom::importing
