#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace elbowroom::exporting {

/// Valid UTF-8 stays as it is. Any other byte is read as Latin-1, which old files were written in,
/// and which keeps apart names that a replacement character would merge.
std::string as_utf8(std::string_view text);

/// Hands out names that differ in more than letter case.
class UniqueNames {
 public:
  /// `stem + extension`, with "_2", "_3"... between them if that is taken.
  std::string take(std::string_view stem, std::string_view extension = "");
  /// Keeps a name that is already in use from being handed out.
  void reserve(std::string_view name);

 private:
  std::unordered_set<std::string> taken_;
};

}  // namespace elbowroom::exporting
