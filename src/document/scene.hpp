#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "document/settings.hpp"
#include "solve/fix/correction.hpp"

namespace elbowroom {

/// A character, ready to pose.
struct Actor {
  Character character;
  std::vector<Collider> fitted_colliders;
  std::filesystem::path file;  ///< Empty for the built-in character.
};

std::shared_ptr<const Actor> make_actor(Character character, std::filesystem::path file = {});

/// A clip on the skeleton that it came with.
struct Take {
  std::string label;
  std::filesystem::path file;
  std::shared_ptr<const Character> performer;
  Clip clip;
};

/// A fix, over a clip that it leaves as it is.
struct FixLayer {
  std::shared_ptr<const Correction> correction;
  float weight = 1;
  bool enabled = true;

  bool operator==(const FixLayer&) const = default;
};

/// A take, and its motion on the scene's character.
struct SceneClip {
  std::shared_ptr<const Take> take;
  std::shared_ptr<const Clip> motion;
  std::optional<FixLayer> fix;

  bool operator==(const SceneClip&) const = default;
};

/// Retargets, unless the take is the actor's own.
SceneClip cast(const std::shared_ptr<const Take>& take, const Actor& actor);

/// All that undo restores. Heavy parts are shared and never changed, so a copy is cheap and can go
/// to another thread.
struct Scene {
  std::shared_ptr<const Actor> actor;
  std::vector<SceneClip> clips;
  std::optional<int> active_clip;
  /// The user's rotations, on top of the clip's at every frame: `rotation = clip · offset`.
  JointMap<std::optional<quat>> offsets;
  Settings settings;

  [[nodiscard]] const Character& character() const { return actor->character; }
  /// Null with no clip.
  [[nodiscard]] const Clip* clip() const {
    return active_clip ? clips[*active_clip].motion.get() : nullptr;
  }
  /// Null if the clip has none.
  [[nodiscard]] const FixLayer* fix_layer() const {
    return active_clip && clips[*active_clip].fix ? &*clips[*active_clip].fix : nullptr;
  }
  /// Null too if it is switched off.
  [[nodiscard]] const FixLayer* active_fix() const {
    return fix_layer() && fix_layer()->enabled ? fix_layer() : nullptr;
  }
  [[nodiscard]] double fps() const { return clip() ? clip()->fps : 30; }
  [[nodiscard]] int frame_count() const { return clip() ? clip()->frame_count() : 1; }
  [[nodiscard]] double duration_s() const { return (frame_count() - 1) / fps(); }

  bool operator==(const Scene&) const = default;
};

/// The colliders of the chosen preset, before any radius that the user has changed.
std::vector<Collider> default_colliders(const Scene& scene);

}  // namespace elbowroom
