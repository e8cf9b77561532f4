#include <algorithm>
#include <concepts>
#include <cstring>
#include <span>
#include <tuple>

#include "io/import/reading.hpp"

namespace elbowroom::importing {
namespace {

/// The members that cross, for both directions. Any other type crosses as its bytes.
template <class T>
auto members_of(T& v) {
  using Type = std::remove_const_t<T>;
  if constexpr (std::same_as<Type, Reading>) {
    return std::tie(v.imported, v.to_metres);
  } else if constexpr (std::same_as<Type, Imported>) {
    return std::tie(v.format, v.model, v.takes, v.warnings, v.stated_joints);
  } else if constexpr (std::same_as<Type, Model>) {
    return std::tie(v.name, v.skeleton, v.meshes, v.materials, v.textures);
  } else if constexpr (std::same_as<Type, Skeleton>) {
    return std::tie(v.names, v.parents, v.rest);
  } else if constexpr (std::same_as<Type, Mesh>) {
    return std::tie(v.name, v.material, v.positions, v.normals, v.uvs, v.colours, v.influences,
                    v.faces, v.blend_shapes);
  } else if constexpr (std::same_as<Type, BlendShape>) {
    return std::tie(v.name, v.position_offsets, v.normal_offsets);
  } else if constexpr (std::same_as<Type, Material>) {
    return std::tie(v.name, v.colour, v.roughness, v.colour_texture, v.normal_texture,
                    v.specular_texture, v.emissive_texture, v.opacity_texture, v.is_opaque);
  } else if constexpr (std::same_as<Type, Texture>) {
    return std::tie(v.name, v.encoded);
  } else if constexpr (std::same_as<Type, Clip>) {
    return std::tie(v.name, v.fps, v.frames);
  } else {
    return std::tie(v.first, v.second);
  }
}

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !requires(T pair) { pair.first; };

struct AnswerWriter {
  const std::function<void(std::string_view)>& send;

  template <class T>
  void put(const T& value) const {
    if constexpr (Plain<T>) {
      send({reinterpret_cast<const char*>(&value), sizeof value});
    } else if constexpr (std::ranges::range<T>) {
      put(uint64_t{value.size()});
      if constexpr (Plain<typename T::value_type>) {
        send({reinterpret_cast<const char*>(value.data()), std::span(value).size_bytes()});
      } else {
        for (const auto& element : value) put(element);
      }
    } else {
      std::apply([&](const auto&... member) { (put(member), ...); }, members_of(value));
    }
  }
};

/// Allocates only for bytes that are there, whatever the counts claim.
struct AnswerReader {
  std::string_view rest;

  bool copy_to(void* target, size_t size) {
    if (size > rest.size()) return false;
    if (size > 0) std::memcpy(target, rest.data(), size);
    rest.remove_prefix(size);
    return true;
  }

  /// Unlike a number, a bool has bytes that are no value.
  bool get(bool& value) {
    uint8_t byte = 0;
    if (!get(byte) || byte > 1) return false;
    value = byte == 1;
    return true;
  }

  template <class T>
  bool get(T& value) {
    if constexpr (Plain<T>) {
      return copy_to(&value, sizeof value);
    } else if constexpr (std::ranges::range<T>) {
      uint64_t count = 0;
      return get(count) && get_elements(value, count);
    } else {
      return std::apply([&](auto&... member) { return (get(member) && ...); }, members_of(value));
    }
  }

  template <class List>
  bool get_elements(List& list, uint64_t count) {
    using Element = List::value_type;
    if constexpr (Plain<Element>) {
      if (count > rest.size() / sizeof(Element)) return false;
      list.resize(count);
      return copy_to(list.data(), count * sizeof(Element));
    } else {
      while (count > 0 && get(list.emplace_back())) --count;
      return count == 0;
    }
  }

  bool get_elements(std::map<std::string, std::string>& map, uint64_t count) {
    std::vector<std::pair<std::string, std::string>> entries;
    if (!get_elements(entries, count)) return false;
    map.insert(entries.begin(), entries.end());
    return true;
  }
};

/// Messages quote the file, which may hold anything.
std::string as_one_line(std::string message) {
  constexpr size_t longest = 1000;
  if (message.size() > longest) message.replace(longest, std::string::npos, "...");
  std::ranges::replace_if(
      message, [](char letter) { return static_cast<uint8_t>(letter) < ' '; }, ' ');
  return message;
}

}  // namespace

void encode_answer(const Result<Reading>& answer,
                   const std::function<void(std::string_view)>& send) {
  const AnswerWriter writer{send};
  writer.put(answer.has_value());
  if (answer) {
    writer.put(*answer);
  } else {
    writer.put(answer.error().message);
  }
}

Result<Reading> decode_answer(std::string_view bytes) {
  AnswerReader reader{bytes};
  bool has_value = false;
  Reading reading;
  std::string refusal;
  if (!reader.get(has_value) || !(has_value ? reader.get(reading) : reader.get(refusal)) ||
      !reader.rest.empty()) {
    return fail("it is damaged: reading it gave nonsense; export it again");
  }
  const Result<> sound = has_value ? check_reading(reading) : fail("{}", refusal);
  if (!sound) return fail("{}", as_one_line(sound.error().message));
  for (std::string& warning : reading.imported.warnings) warning = as_one_line(std::move(warning));
  return reading;
}

}  // namespace elbowroom::importing
