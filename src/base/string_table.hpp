#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace elbowroom {

/// The `msgid` and `msgstr` pairs of a gettext .po file.
class StringTable {
 public:
  explicit StringTable(std::string_view po);

  /// `english` itself if it has no usable entry.
  [[nodiscard]] std::string_view translate(std::string_view english) const;

  /// The keys of entries that are empty, repeated, or have other placeholders than their English.
  [[nodiscard]] const std::vector<std::string>& rejected() const { return rejected_; }

 private:
  std::map<std::string, std::string, std::less<>> entries_;
  std::vector<std::string> rejected_;
};

}  // namespace elbowroom
