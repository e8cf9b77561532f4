#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "geometry/vector.hpp"
#include "ui/kit/words.hpp"

namespace elbowroom::ui {

/// Messages over the viewport. Warnings and errors stay until they are closed.
class Notices {
 public:
  enum class Kind : uint8_t { Info, Warning, Error };

  void post(Kind kind, const Words& words);

  /// Stacks them upwards from a bottom left corner, in the current window.
  void draw(vec2 corner, float width);

  /// Seconds until one goes by itself.
  [[nodiscard]] std::optional<double> next_expiry_s() const;

 private:
  struct Notice {
    Kind kind;
    std::string message;
    double expires_s;
  };
  std::vector<Notice> notices_;
};

}  // namespace elbowroom::ui
