#pragma once

#include <bit>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace elbowroom::exporting {

static_assert(std::endian::native == std::endian::little, "GLB and FBX are little-endian");

template <class T>
  requires std::is_trivially_copyable_v<T>
std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

template <class T>
  requires std::is_arithmetic_v<T>
void append_number(std::string& bytes, T value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace elbowroom::exporting
