#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "io/export/bytes.hpp"
#include "io/export/scene.hpp"

namespace elbowroom::exporting {

using Json = nlohmann::json;

/// A glTF document and its one binary buffer.
class GlbDocument {
 public:
  enum class Component : uint16_t { Short = 5123, Int = 5125, Float = 5126 };
  enum class Use : uint16_t { Other = 0, Vertices = 34962, Indices = 34963 };

  /// Appends to a top-level list, such as "nodes", and gives the index there.
  int add(const char* list, Json item);
  Json& operator[](const char* key) { return json_[key]; }

  int add_view(std::string_view bytes, Use use = Use::Other);

  /// `type` is glTF's name for one element, such as "VEC3".
  template <class Element>
  int add_accessor(const std::vector<Element>& elements, const char* type, Use use = Use::Other,
                   Component component = Component::Float) {
    return add("accessors", {{"bufferView", add_view(bytes_of(elements), use)},
                             {"componentType", component},
                             {"count", elements.size()},
                             {"type", type}});
  }

  /// Positions and key times must state their bounds.
  int add_positions(const std::vector<vec3>& positions);
  int add_times(const std::vector<float>& times_s);

  std::string to_bytes() &&;

 private:
  Json json_;
  std::string buffer_;
};

/// Adds each of the model's materials, with the textures that they use, and gives their indices.
std::vector<int> add_materials(const Model& model, GlbDocument& document);

/// Gives the index of the new mesh. `object` is of `model`, whose `materials` have been added.
int add_mesh(const Scene& scene, const Model& model, const std::vector<int>& materials,
             const Object& object, GlbDocument& document);

}  // namespace elbowroom::exporting
