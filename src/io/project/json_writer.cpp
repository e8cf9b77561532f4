#include "io/project/json_writer.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace elbowroom {
namespace {

void append_quoted(std::string_view words, std::string& text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(words, is_plain)) {
    text.append(1, '"').append(words).append(1, '"');
  } else {
    text += on_one_line(words);
  }
}

void append_number(float value, std::string& text) {
  // "-0" would be read as an integer, and lose its sign.
  if (value == 0) {
    text += std::signbit(value) ? "-0.0" : "0";
    return;
  }
  std::array<char, 32> digits{};
  char* const first = digits.data();
  char* end = std::to_chars(first, first + digits.size(), value).ptr;
  // It is read as a double and then rounded again, which for a rare float gives its neighbour.
  double read = 0;
  std::from_chars(first, end, read);
  if (static_cast<float>(read) != value)
    end = std::to_chars(first, first + digits.size(), double{value}).ptr;
  text.append(first, end);
}

}  // namespace

std::string JsonWriter::root(const Body& body) {
  enclose("{}", false, body);
  text_ += '\n';
  return std::exchange(text_, {});
}

void JsonWriter::put(std::string_view key, float value) {
  if (!std::isfinite(value)) return;
  start_member(key);
  append_number(value, text_);
}

void JsonWriter::put(std::string_view key, double value) {
  if (std::isfinite(value)) put_raw(key, std::format("{}", value));
}

void JsonWriter::put_numbers(std::string_view key, std::initializer_list<float> values) {
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) return;
  start_member(key);
  std::string_view before = "[";
  for (const float value : values) {
    text_ += std::exchange(before, ", ");
    append_number(value, text_);
  }
  text_ += ']';
}

void JsonWriter::put_text(std::string_view key, std::string_view text) {
  start_member(key);
  append_quoted(text, text_);
}

void JsonWriter::put_json(std::string_view key, const Json& json) {
  if (!json.is_object()) {
    put_raw(key, on_one_line(json));
    return;
  }
  nest(key, "{}", json.size() <= 3 && std::ranges::all_of(json, &Json::is_primitive), [&] {
    for (const auto& member : json.items()) put_json(member.key(), member.value());
  });
}

void JsonWriter::item(size_t index, const Body& body) {
  start_member();
  enclose_as(std::format("[{}]", index), "{}", false, body);
}

void JsonWriter::frame_item(int frame, const Body& body) {
  start_member();
  enclose_as(std::format("[frame {}]", frame), "{}", true, [&] {
    put("frame", frame);
    body();
  });
}

void JsonWriter::start_member() {
  if (!std::exchange(is_first_, false)) text_ += on_one_line_ ? ", " : ",";
  if (!on_one_line_) text_.append(1, '\n').append(2 * depth_, ' ');
}

void JsonWriter::start_member(std::string_view key) {
  start_member();
  append_quoted(key, text_);
  text_ += ": ";
}

void JsonWriter::put_raw(std::string_view key, std::string_view text) {
  start_member(key);
  text_ += text;
}

void JsonWriter::nest(std::string_view key, std::string_view brackets, bool on_one_line,
                      const Body& body) {
  start_member(key);
  enclose_as(std::string(key), brackets, on_one_line, body);
}

void JsonWriter::enclose_as(std::string name, std::string_view brackets, bool on_one_line,
                            const Body& body) {
  location_.push_back(std::move(name));
  enclose(brackets, on_one_line, body);
  location_.pop_back();
}

void JsonWriter::enclose(std::string_view brackets, bool on_one_line, const Body& body) {
  const bool outer = std::exchange(on_one_line_, on_one_line_ || on_one_line);
  text_ += brackets.front();
  is_first_ = true;
  ++depth_;
  body();
  const auto kept = unknown_.empty() ? unknown_.end() : unknown_.find(location_.to_string());
  if (kept != unknown_.end()) {
    for (const std::string& member : kept->second) {
      start_member();
      text_ += member;
    }
  }
  --depth_;
  if (!is_first_ && !on_one_line_) text_.append(1, '\n').append(2 * depth_, ' ');
  text_ += brackets.back();
  is_first_ = false;
  on_one_line_ = outer;
}

UnknownKeys unknown_keys_of(const JsonProblems& problems) {
  UnknownKeys keys;
  for (const Json::json_pointer& place : problems.unknown_places) {
    keys[place.parent_pointer().to_string()].push_back(on_one_line(place.back()) + ": " +
                                                       on_one_line(problems.unknown.at(place)));
  }
  return keys;
}

}  // namespace elbowroom
