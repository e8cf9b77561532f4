#pragma once

#include <functional>
#include <memory>

#include "geometry/vector.hpp"
#include "support/program.hpp"

namespace elbowroom::test {

/// The editor on an X server of its own, worked with the real mouse and keys. It finds controls and
/// reads values through the editor's probe. Off Linux, making one skips the test.
class RealWindow {
 public:
  RealWindow();

  /// Starts it, or quits it and starts it again with the same settings.
  void start(const std::vector<std::string>& arguments = {});
  /// For the next start.
  void set_variable(const std::string& name, const std::string& value) {
    environment_[name] = value;
  }
  /// Clicks a control that makes it quit.
  void quit_by(const std::string& control);
  /// As `kill -9` does.
  void kill();
  [[nodiscard]] const ScratchFolder& folder() const { return folder_; }

  /// Each of these waits until the editor has come to rest.
  void click(const std::string& control);
  void click_at(vec2 pixel);
  void keys(const std::string& chord);
  void type(const std::string& text);
  void type_into(const std::string& field, const std::string& text);
  void press(const std::string& control);
  /// With that key held as the button goes down.
  void press_here(const std::string& key = "");
  /// Leaves the button held.
  void drag_by(const std::string& control, vec2 pixels);
  void move_to(vec2 pixel);
  void release();

  [[nodiscard]] std::string text(const std::string& name) const;
  [[nodiscard]] std::vector<float> numbers(const std::string& name) const;
  [[nodiscard]] float number(const std::string& name) const { return numbers(name).at(0); }
  [[nodiscard]] vec2 centre_of(const std::string& control) const;
  [[nodiscard]] vec3 position_of(const std::string& joint) const;

  /// Fails the test if it doesn't come true.
  void wait_until(const std::string& what, const std::function<bool()>& is_true);
  void wait_for_rest();

 private:
  void wait_for_exit();
  void xdotool(std::vector<std::string> arguments);
  void act(std::vector<std::string> arguments);

  ScratchFolder folder_;
  std::unique_ptr<Process> server_;
  Environment environment_;
  std::unique_ptr<Process> editor_;
};

}  // namespace elbowroom::test
