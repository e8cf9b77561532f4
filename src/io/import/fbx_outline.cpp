#include "io/import/fbx_outline.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "io/import/model_limits.hpp"

namespace elbowroom::importing {
namespace {

/// No record that is looked at has more, and some of the others have millions.
constexpr size_t most_fbx_values = 8;

void keep_value(const FbxValue& value, FbxOutline& record) {
  if (record.values.size() < most_fbx_values) record.values.push_back(value);
}

class BinaryOutliner {
 public:
  explicit BinaryOutliner(std::string_view bytes) : bytes_(bytes) {
    at_ = std::min<size_t>(23, bytes.size());
    is_wide_ = take<uint32_t>() >= 7500;
  }

  /// A record starts with where it ends, and one of zeros ends a list.
  Result<> read_children(FbxOutline& parent, uint64_t end, uint64_t depth) {
    if (auto within = model_limits::nesting.check(depth); !within) return within;
    while (at_ < end) {
      const size_t start = at_;
      const uint64_t record_end = take_offset();
      if (record_end == 0) break;
      FbxOutline& record = parent.children.emplace_back();
      uint64_t value_count = take_offset();
      take_offset();
      record.name = take_bytes(take<uint8_t>());
      for (; value_count > 0 && is_sound_; --value_count) keep_value(take_value(), record);
      if (!is_sound_ || record_end < at_ || record_end > end)
        return fail("the FBX file is damaged at byte {}; export it again", start);
      if (auto read = read_children(record, record_end, depth + 1); !read) return read;
      at_ = record_end;
    }
    return {};
  }

 private:
  std::string_view take_bytes(size_t size) {
    const std::string_view taken = bytes_.substr(at_, size);
    at_ += taken.size();
    if (taken.size() < size) is_sound_ = false;
    return taken;
  }

  template <class Number>
  Number take() {
    Number number{};
    if (const std::string_view taken = take_bytes(sizeof number); is_sound_)
      std::memcpy(&number, taken.data(), taken.size());
    return number;
  }

  uint64_t take_offset() { return is_wide_ ? take<uint64_t>() : take<uint32_t>(); }

  static FbxValue integer(int64_t whole) { return {{}, whole, static_cast<double>(whole)}; }

  FbxValue take_value() {
    const char type = take<char>();
    if (type == 'C') return integer(take<uint8_t>());
    if (type == 'Y') return integer(take<int16_t>());
    if (type == 'I') return integer(take<int32_t>());
    if (type == 'L') return integer(take<int64_t>());
    if (type == 'F') return {.number = take<float>()};
    if (type == 'D') return {.number = take<double>()};
    if (type == 'S' || type == 'R') return {.text = take_bytes(take<uint32_t>())};
    if (!std::string_view("bcilfd").contains(type)) is_sound_ = false;
    const FbxValue length = integer(take<uint32_t>());
    take<uint32_t>();  // Whether it is compressed.
    take_bytes(take<uint32_t>());
    return length;
  }

  std::string_view bytes_;
  size_t at_ = 0;
  bool is_wide_ = false;
  bool is_sound_ = true;
};

FbxValue number_in(std::string_view word) {
  if (word.starts_with('*')) word.remove_prefix(1);  // An array's length.
  FbxValue value;
  std::from_chars(word.data(), word.data() + word.size(), value.whole);
  std::from_chars(word.data(), word.data() + word.size(), value.number);
  return value;
}

/// Whatever is not grammar is left for Assimp to complain of.
Result<> outline_text(std::string_view text, FbxOutline& root) {
  const auto take_until = [&](size_t end) {
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(taken.size());
    return taken;
  };
  std::vector<FbxOutline*> open{&root};
  while (!text.empty()) {
    std::vector<FbxOutline>& records = open.back()->children;
    const size_t word_size = text.find_first_of(" \t\r\n,:;\"{}");
    const std::string_view token = take_until(std::max<size_t>(word_size, 1));
    if (word_size > 0 && text.starts_with(':')) {
      if (token == "a") take_until(text.find('}'));
      records.push_back({.name = token});
    } else if (token == ";") {
      take_until(text.find_first_of("\r\n"));
    } else if (token == "}" && open.size() > 1) {
      open.pop_back();
    } else if (records.empty()) {
      continue;
    } else if (token == "{") {
      if (auto within = model_limits::nesting.check(open.size()); !within) return within;
      open.push_back(&records.back());
    } else if (token == "\"") {
      keep_value({.text = take_until(text.find('"'))}, records.back());
      take_until(1);
    } else if (word_size > 0) {
      keep_value(number_in(token), records.back());
    }
  }
  return {};
}

}  // namespace

FbxValue FbxOutline::value(size_t index) const {
  return index < values.size() ? values[index] : FbxValue();
}

const FbxOutline& FbxOutline::child(std::string_view child_name) const {
  static const FbxOutline none;
  const auto found = std::ranges::find(children, child_name, &FbxOutline::name);
  return found == children.end() ? none : *found;
}

Result<FbxOutline> outline_fbx(std::string_view bytes) {
  FbxOutline root;
  const Result<> read = bytes.starts_with(binary_fbx_signature)
                            ? BinaryOutliner(bytes).read_children(root, bytes.size(), 0)
                            : outline_text(bytes, root);
  if (!read) return fail(read);
  return root;
}

}  // namespace elbowroom::importing
