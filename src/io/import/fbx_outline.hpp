#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace elbowroom::importing {

struct FbxValue {
  std::string_view text;  ///< A string, where it lies in the file.
  int64_t whole = 0;      ///< An integer, or the length of an array.
  double number = 0;
};

/// A record of an FBX file, without the contents of its arrays.
struct FbxOutline {
  std::string_view name;
  std::vector<FbxValue> values;
  std::vector<FbxOutline> children;

  /// Each gives an empty one if there is none.
  [[nodiscard]] FbxValue value(size_t index) const;
  [[nodiscard]] const FbxOutline& child(std::string_view child_name) const;
};

inline constexpr std::string_view binary_fbx_signature = "Kaydara FBX Binary";

/// Of a binary or a text file. It refers to `bytes`.
Result<FbxOutline> outline_fbx(std::string_view bytes);

}  // namespace elbowroom::importing
