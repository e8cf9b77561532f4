#include <algorithm>
#include <array>
#include <cstring>

#include "base/utf8.hpp"
#include "io/export/bytes.hpp"
#include "io/import/gltf_json.hpp"
#include "io/import/model_limits.hpp"

namespace elbowroom::importing {
namespace {

struct GltfParts {
  std::string_view text;
  std::string_view chunk;  ///< A GLB file's own buffer.
};

Result<GltfParts> split_glb(std::string_view bytes) {
  const auto number_at = [&](size_t offset) {
    uint32_t number = 0;
    if (offset + 4 <= bytes.size()) std::memcpy(&number, bytes.data() + offset, 4);
    return size_t{number};
  };
  if (number_at(4) != 2)
    return fail("this is GLB version {}, which can't be read; export it as glTF 2", number_at(4));
  const size_t text_size = number_at(12);
  if (20 + text_size > bytes.size() || bytes.substr(16, 4) != "JSON")
    return fail("the GLB file is damaged: it doesn't start with its JSON; export it again");
  const size_t chunk_at = 20 + (text_size + 3) / 4 * 4;
  return GltfParts{bytes.substr(20, text_size),
                   bytes.substr(std::min(chunk_at + 8, bytes.size()), number_at(chunk_at))};
}

std::string join_glb(std::string text, std::string_view chunk) {
  text.resize((text.size() + 3) / 4 * 4, ' ');
  std::string bytes = "glTF";
  const size_t size = 20 + text.size() + (chunk.empty() ? 0 : 8 + chunk.size());
  bytes.reserve(size);
  for (const size_t number : {size_t{2}, size, text.size()})
    exporting::append_number(bytes, static_cast<uint32_t>(number));
  bytes.append("JSON").append(text);
  if (chunk.empty()) return bytes;
  exporting::append_number(bytes, static_cast<uint32_t>(chunk.size()));
  bytes.append("BIN\0", 4).append(chunk);
  return bytes;
}

/// Writing JSON recurses, and so does Assimp's parser.
int nesting_of(std::string_view text) {
  int depth = 0;
  int deepest = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '{' || text[i] == '[') deepest = std::max(deepest, ++depth);
    if (text[i] == '}' || text[i] == ']') --depth;
    if (text[i] != '"') continue;
    for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\' ? 1 : 0;
  }
  return deepest;
}

/// What a file requires may be ignored only if it concerns nothing but its look.
Result<> check_gltf_features(Gltf& root) {
  const Gltf& version = root.at("asset").at("version");
  if (!version.get<std::string>().starts_with('2'))
    return fail("this is glTF {}, which can't be read; export it as glTF 2", version.dump());
  constexpr std::array harmless{"KHR_materials_", "KHR_texture_",  "EXT_texture_", "KHR_lights_",
                                "KHR_xmp",        "MSFT_texture_", "VRM"};
  for (const Gltf& extension : list_of(root, "extensionsRequired")) {
    const std::string name = extension;
    if (std::ranges::any_of(harmless, [&](const char* start) { return name.starts_with(start); }))
      continue;
    const bool is_packed = name.contains("compression") || name.contains("quantization");
    return is_packed
               ? fail(
                     "it needs the glTF extension {}, which can't be read; export it without "
                     "compression",
                     name)
               : fail("it needs the glTF extension {}, which can't be read; export it without that",
                      name);
  }
  return {};
}

/// Leaves out the channels that move no node, such as those for a material's colour.
Result<> prepare_gltf_animations(Gltf& root) {
  for (Gltf& animation : list_of(root, "animations")) {
    std::erase_if(animation.at("channels").get_ref<Gltf::array_t&>(),
                  [](const Gltf& channel) { return !channel.at("target").contains("node"); });
    for (const Gltf& channel : list_of(animation, "channels")) {
      const Gltf& sampler = item_of(animation, "samplers", channel.at("sampler"));
      const size_t keys = whole_of(item_of(root, "accessors", sampler.at("input")).at("count"));
      if (auto within = model_limits::frames.check(keys, tr("a take")); !within) return within;
      // Assimp would read past the end of the values, or take a number for a rotation.
      const Gltf& path = channel.at("target").at("path");
      const Gltf& values = item_of(root, "accessors", sampler.at("output"));
      const size_t per_key = sampler.value("interpolation", "") == "CUBICSPLINE" ? 3 : 1;
      if (path != "weights" && (whole_of(values.at("count")) != keys * per_key ||
                                values.at("type") != (path == "rotation" ? "VEC4" : "VEC3"))) {
        return fail("take '{}' has keys whose values don't fit their times; export it again",
                    animation.value("name", ""));
      }
    }
  }
  return {};
}

}  // namespace

Result<> prepare_gltf(Prepared& prepared, const std::filesystem::path& file) {
  const bool is_binary = prepared.format == FileFormat::Glb;
  const Result<GltfParts> parts = is_binary ? split_glb(prepared.bytes) : GltfParts{prepared.bytes};
  if (!parts) return fail(parts);
  if (auto within = model_limits::nesting.check(nesting_of(parts->text)); !within) return within;
  try {
    Gltf root = Gltf::parse(as_utf8(parts->text));
    return check_gltf_features(root)
        .and_then([&] { return prepare_gltf_nodes(root, prepared); })
        .and_then([&] { return prepare_gltf_animations(root); })
        .and_then([&] { return widen_accessors(root, parts->chunk, file, prepared); })
        .transform([&] {
          prepared.bytes = is_binary ? join_glb(root.dump(), parts->chunk) : root.dump();
        });
  } catch (const std::out_of_range&) {
    return fail("the glTF data refers to a node or a mesh that is not there; export it again");
  } catch (const std::exception& error) {
    std::string_view cause = error.what();
    if (cause.starts_with("[json")) cause.remove_prefix(cause.find("] ") + 2);
    return fail("the {} file is damaged or cut off ({}); export it again", name_of(prepared.format),
                cause.substr(0, cause.find("; last read")));
  }
}

}  // namespace elbowroom::importing
