#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "document/keys/easing.hpp"
#include "geometry/vector.hpp"

namespace elbowroom {

/// What leads a limb or the head.
enum class Drive : uint8_t {
  Fk,      ///< The joints' own rotations.
  Ik,      ///< A target. A limb's goes along with the shoulder or hip.
  Pinned,  ///< A target that stays put, and keeps the hand or foot from turning too.
};

/// What a channel adds to the clip, or with no clip, to the T-pose. The default adds nothing.
/// Lengths are in metres on a person of 1.75 m, so that keys fit any character.
struct Value {
  /// A joint's: `rotation = clip · this`. A pinned hand's or foot's: from the T-pose, in model
  /// space.
  quat rotation{no_rotation};
  /// The hips': added to the clip's. An IK limb's: added to the clip's goal, in the base frame of
  /// the shoulder or hip. A pin's or the look-at's: from the joint's place in the T-pose. A bone's:
  /// added to its translation, in its parent's frame and units.
  vec3 position{0};
  /// These are a limb's, as in `LimbGoal`. The swivel is added to the clip's.
  float swivel_deg = 0;
  float softness = 1;
  Drive drive = Drive::Fk;

  bool operator==(const Value&) const = default;
};

/// The value that the other side has in the mirror image.
Value flipped(Value value);

/// Whether they differ by rounding only.
bool nearly_equal(const Value& a, const Value& b);

struct Key {
  int frame = 0;
  Value value;
  Easing easing = Easing::Smooth;  ///< On the way to the next key.

  bool operator==(const Key&) const = default;
};

/// Keys in the order of their frames, with at most one on each.
using Keys = std::vector<Key>;

/// Null if there is none on that frame.
const Key* key_at(const Keys& keys, int frame);
/// The first key later than `frame`.
Keys::const_iterator key_after(const Keys& keys, double frame);
/// In the place of any key on the same frame.
void put_key(Keys& keys, const Key& key);
void erase_key(Keys& keys, int frame);

/// A channel at one time. Between keys of two drives there is no one value, so the poses that the
/// two give are blended by `share`. Otherwise `to` is `from`.
struct Sample {
  Value from;
  Value to;
  float share = 0;
  /// If it is on its way between two keys, the first of them, and the share of the time gone.
  std::optional<int> key;
  float time_share = 0;

  /// The one that is not FK, if either is.
  [[nodiscard]] const Value& leading() const { return from.drive == Drive::Fk ? to : from; }
};

/// One channel over time.
struct Track {
  Value rest;  ///< What it has on every frame while it has no keys.
  Keys keys;
  /// Poses that were made and not keyed. Each shows on its own frame only, until it is keyed or
  /// discarded.
  Keys unkeyed;

  [[nodiscard]] Sample at(double frame) const;
  /// Without what is unkeyed.
  [[nodiscard]] Sample keyed_at(double frame) const;
  /// How far it has gone from `keys[index]` to the next, after this share of the time.
  [[nodiscard]] float progress(int index, float time_share) const;

  bool operator==(const Track&) const = default;
};

}  // namespace elbowroom
