#pragma once

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

#include "geometry/rotation.hpp"
#include "io/import/assimp_scene.hpp"
#include "io/import/model_limits.hpp"

namespace elbowroom::importing {

inline vec4 numbers_of(const aiVector3D& v) { return {v.x, v.y, v.z, 0}; }
inline vec4 numbers_of(const aiQuaternion& q) { return {q.x, q.y, q.z, q.w}; }

struct Moment {
  double tick;
  double ticks_per_second;
  /// Times in single precision put a key that was made on a frame a little to either side of it.
  double slack_ticks;
};

/// The keys of a bone's translation, rotation or scale.
template <class Key>
class Curve {
 public:
  using Value = decltype(to_glm(Key().mValue));

  Curve(Key* keys, unsigned count) : keys_(keys, keys ? count : 0) {
    // Each key of a cubic spline comes as three: the slope before it, itself, and the slope after.
    if (!keys_.empty() && keys_[0].mInterpolation == aiAnimInterpolation_Cubic_Spline) stride_ = 3;
  }

  [[nodiscard]] size_t size() const { return keys_.size() / stride_; }
  [[nodiscard]] double tick_of(size_t key) const { return keys_[key * stride_].mTime; }

  [[nodiscard]] bool is_in_order() const {
    const auto has_time = [](const Key& key) { return std::isfinite(key.mTime); };
    return std::ranges::all_of(keys_, has_time) && std::ranges::is_sorted(keys_, {}, &Key::mTime);
  }

  /// Removes the keys that are not numbers or fail `is_usable`, and says whether there were any.
  bool drop_broken(bool (*is_usable)(vec4)) {
    const auto is_tame = [](const Key& key) {
      return all(lessThan(abs(numbers_of(key.mValue)), vec4(model_limits::magnitude)));
    };
    size_t kept = 0;
    for (size_t key = 0; key < size(); ++key) {
      const std::span<Key> parts = keys_.subspan(key * stride_, stride_);
      if (!std::ranges::all_of(parts, is_tame) || !is_usable(numbers_of(value_of(key)))) continue;
      for (const Key& part : parts) keys_[kept++] = part;
    }
    return std::exchange(keys_, keys_.first(kept)).size() > kept;
  }

  [[nodiscard]] Value at(const Moment& moment, Value without_keys) const {
    if (keys_.empty()) return without_keys;
    const bool steps = keys_[0].mInterpolation == aiAnimInterpolation_Step;
    const auto indices = std::views::iota(size_t{0}, size());
    const auto next = static_cast<size_t>(
        std::ranges::upper_bound(indices, moment.tick + (steps ? moment.slack_ticks : 0), {},
                                 [this](size_t key) { return tick_of(key); }) -
        indices.begin());
    if (next == 0) return to_glm(value_of(0));
    const Value before = to_glm(value_of(next - 1));
    if (next == size() || steps) return before;
    const double ticks = tick_of(next) - tick_of(next - 1);
    const auto t = static_cast<float>((moment.tick - tick_of(next - 1)) / ticks);
    if (stride_ == 3)
      return on_spline(next, t, static_cast<float>(ticks / moment.ticks_per_second));
    if (value_of(next - 1) == value_of(next)) return before;
    if constexpr (std::is_same_v<Value, quat>) {
      return blend(before, to_glm(value_of(next)), t);
    } else {
      return mix(before, to_glm(value_of(next)), t);
    }
  }

 private:
  [[nodiscard]] const auto& value_of(size_t key) const {
    return keys_[key * stride_ + stride_ / 2].mValue;
  }

  /// Hermite's cubic, on each component of a rotation too. The slopes are per second.
  [[nodiscard]] Value on_spline(size_t next, float t, float duration_s) const {
    const vec4 from = numbers_of(value_of(next - 1));
    const vec4 to = numbers_of(value_of(next));
    const vec4 leaving = numbers_of(keys_[3 * next - 1].mValue) * duration_s;
    const vec4 arriving = numbers_of(keys_[3 * next].mValue) * duration_s;
    const vec4 v =
        mix(from, to, t * t * (3 - 2 * t)) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
    if constexpr (std::is_same_v<Value, quat>) {
      return normalize(quat(v.w, v.x, v.y, v.z));
    } else {
      return vec3(v);
    }
  }

  std::span<Key> keys_;
  size_t stride_ = 1;
};

}  // namespace elbowroom::importing
