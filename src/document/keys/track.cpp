#include "document/keys/track.hpp"

#include <algorithm>

#include "geometry/rotation.hpp"
#include "rig/body_pose.hpp"

namespace elbowroom {
namespace {

/// The short way from one value to another. The columns are a rotation vector, a move, and the
/// swivel (in radians) with the softness.
using Change = mat3;

Change change_between(const Value& from, const Value& to) {
  // A swivel never wraps, since half a turn is beyond any shoulder or hip.
  const float swivel_deg = to.swivel_deg - from.swivel_deg;
  return {to.rotation == from.rotation ? vec3(0)
                                       : rotation_vector(conjugate(from.rotation) * to.rotation),
          to.position - from.position,
          {glm::radians(swivel_deg), to.softness - from.softness, 0}};
}

Value changed(Value value, const Change& change) {
  if (change[0] != vec3(0)) value.rotation *= from_rotation_vector(change[0]);
  value.position += change[1];
  value.swivel_deg += glm::degrees(change[2].x);
  value.softness = std::clamp(value.softness + change[2].y, 0.0f, 1.0f);
  return value;
}

/// Per frame, from `keys[index]` to the next. None where nothing flows between them.
Change slope_after(const Keys& keys, int index) {
  if (index < 0 || index + 1 >= count_of(keys)) return Change(0);
  const Key& from = keys[index];
  const Key& to = keys[index + 1];
  if (from.easing == Easing::Hold || from.value.drive != to.value.drive) return Change(0);
  return change_between(from.value, to.value) / static_cast<float>(to.frame - from.frame);
}

/// The harmonic mean of two slopes, and none where they disagree, so that a spline with such
/// tangents never overshoots a key.
Change tangent_between(const Change& before, const Change& after) {
  Change tangent(0);
  for (int i = 0; i < 9; ++i) {
    const float a = before[i / 3][i % 3];
    const float b = after[i / 3][i % 3];
    if (a * b > 0) tangent[i / 3][i % 3] = 2 * a * b / (a + b);
  }
  return tangent;
}

Change change_after(const Keys& keys, int index, float t) {
  const Key& from = keys[index];
  const Change whole = change_between(from.value, keys[index + 1].value);
  Change change = whole * ease(from.easing, t);
  if (from.easing != Easing::Smooth || whole == Change(0)) return change;
  // A Hermite spline is the smooth step plus a bump for each end's tangent.
  const auto frames = static_cast<float>(keys[index + 1].frame - from.frame);
  const Change slope = whole / frames;
  change += tangent_between(slope_after(keys, index - 1), slope) * (frames * t * squared(1 - t));
  change -= tangent_between(slope, slope_after(keys, index + 1)) * (frames * t * t * (1 - t));
  return change;
}

/// Times come in seconds, and a frame's own may round to just before it.
double snapped(double frame) {
  return std::abs(frame - std::round(frame)) < 1e-4 ? std::round(frame) : frame;
}

}  // namespace

Value flipped(Value value) {
  value.rotation = flipped(value.rotation);
  value.position = flipped(value.position);
  value.swivel_deg = -value.swivel_deg;
  return value;
}

bool nearly_equal(const Value& a, const Value& b) {
  const Change change = change_between(a, b);
  return a.drive == b.drive && length(change[0]) + length(change[1]) + length(change[2]) < 1e-5f;
}

const Key* key_at(const Keys& keys, int frame) {
  const auto found = std::ranges::lower_bound(keys, frame, {}, &Key::frame);
  return found != keys.end() && found->frame == frame ? &*found : nullptr;
}

Keys::const_iterator key_after(const Keys& keys, double frame) {
  return std::ranges::upper_bound(keys, snapped(frame), std::less(), &Key::frame);
}

void put_key(Keys& keys, const Key& key) {
  const auto place = std::ranges::lower_bound(keys, key.frame, {}, &Key::frame);
  if (place != keys.end() && place->frame == key.frame) {
    *place = key;
  } else {
    keys.insert(place, key);
  }
}

void erase_key(Keys& keys, int frame) {
  std::erase_if(keys, [frame](const Key& key) { return key.frame == frame; });
}

Sample Track::at(double frame) const {
  if (!unkeyed.empty() && snapped(frame) == std::round(frame)) {
    if (const Key* pose = key_at(unkeyed, static_cast<int>(std::lround(frame)))) {
      return {pose->value, pose->value};
    }
  }
  return keyed_at(frame);
}

Sample Track::keyed_at(double frame) const {
  if (keys.empty()) return {rest, rest};
  const auto next = key_after(keys, frame);
  const Key& from = next == keys.begin() ? *next : *std::prev(next);
  if (next == keys.end() || snapped(frame) <= from.frame || from.easing == Easing::Hold) {
    return {from.value, from.value};
  }
  const auto t = static_cast<float>((frame - from.frame) / (next->frame - from.frame));
  const auto index = static_cast<int>(&from - keys.data());
  if (from.value.drive != next->value.drive) {
    return {from.value, next->value, ease(from.easing, t), index, t};
  }
  const Value value = changed(from.value, change_after(keys, index, t));
  return {value, value, 0, index, t};
}

float Track::progress(int index, float time_share) const {
  const Change whole = slope_after(keys, index);
  if (whole == Change(0)) return ease(keys[index].easing, time_share);
  const auto along_way = [&](const Change& change) {
    return dot(change[0], whole[0]) + dot(change[1], whole[1]) + dot(change[2], whole[2]);
  };
  return along_way(change_after(keys, index, time_share)) / along_way(change_after(keys, index, 1));
}

}  // namespace elbowroom
