#pragma once

#include <vector>

#include "rig/character.hpp"
#include "solve/skin/options.hpp"
#include "solve/skin/skin_faces.hpp"

namespace elbowroom {

/// Skin that an arm can sink into.
struct Surface {
  /// Every layer, which together tell inside from outside.
  SkinFaces all;
  /// Only the faces that can be seen, which show the way out. Empty if that is nearly all of them.
  SkinFaces outer;
};

/// Points on an arm to test. Each lies near the one before, so one answer often serves several.
struct ArmPoints {
  SkinPoints vertices;  ///< Those of the hand, the forearm and the upper arm's lowest 30%.
  SkinPoints spread;    ///< Fewer, evenly spread over the same skin.
  /// The centres of balls that fill the arm. Unlike points on the skin, they agree on the way out
  /// when the arm is half sunk, and a hem or a brim can't slip between them.
  SkinPoints balls;
  std::vector<float> ball_radii_m;
  /// For each vertex of the character's meshes in turn, its index in `vertices`, or -1.
  std::vector<int> vertex_of;
  /// The middle of the hand, in the frame of the hand's bone.
  vec3 hand_middle_bone{0};
};

/// A character's skin cut into two arms and the rest, prepared once for many poses.
struct SkinModel {
  const Character* character = nullptr;
  Surface trunk;  ///< With the head and legs.
  SideMap<Surface> arms;
  SideMap<ArmPoints> points;
  /// Depths are scaled to a person of 1.75 m.
  float cm_per_m = 100;
};

/// `character` must outlive the result. Fails if it has no skin on its arms.
Result<SkinModel> make_skin_model(const Character& character, const IgnoredSkin& ignored = {});

}  // namespace elbowroom
