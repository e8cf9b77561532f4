#pragma once

#include "io/json_reader.hpp"
#include "io/project/project.hpp"

namespace elbowroom {

/// Writes JSON in the order given, with floats that read back to the same bits. A member with a
/// number that isn't finite is left out, since JSON has no way to write it.
class JsonWriter {
 public:
  using Body = std::function<void()>;

  /// Each of `unknown` goes back at the end of the object that it came from.
  explicit JsonWriter(const UnknownKeys& unknown) : unknown_(unknown) {}

  /// The text of an object with the members that `body` puts.
  std::string root(const Body& body);

  void put(std::string_view key, bool value) { put_raw(key, value ? "true" : "false"); }
  void put(std::string_view key, int value) { put_raw(key, std::to_string(value)); }
  void put(std::string_view key, float value);
  void put(std::string_view key, double value);
  void put(std::string_view key, vec3 value) { put_numbers(key, {value.x, value.y, value.z}); }
  void put(std::string_view key, quat value) {
    put_numbers(key, {value.x, value.y, value.z, value.w});
  }
  void put_numbers(std::string_view key, std::initializer_list<float> values);
  void put_text(std::string_view key, std::string_view text);
  void put_json(std::string_view key, const Json& json);

  /// An object with a member to a line, or all on one line.
  void object(std::string_view key, const Body& body) { nest(key, "{}", false, body); }
  void line(std::string_view key, const Body& body) { nest(key, "{}", true, body); }
  void list(std::string_view key, const Body& body) { nest(key, "[]", false, body); }
  /// The object at that index of a list.
  void item(size_t index, const Body& body);
  /// An object of a list, on one line that starts with its frame.
  void frame_item(int frame, const Body& body);

 private:
  void start_member();
  void start_member(std::string_view key);
  void put_raw(std::string_view key, std::string_view text);
  void nest(std::string_view key, std::string_view brackets, bool on_one_line, const Body& body);
  void enclose(std::string_view brackets, bool on_one_line, const Body& body);
  void enclose_as(std::string name, std::string_view brackets, bool on_one_line, const Body& body);

  const UnknownKeys& unknown_;
  std::string text_;
  Json::json_pointer location_;
  size_t depth_ = 0;
  bool on_one_line_ = false;
  bool is_first_ = true;
};

/// Those that reading has met, in the form that a writer takes.
UnknownKeys unknown_keys_of(const JsonProblems& problems);

}  // namespace elbowroom
