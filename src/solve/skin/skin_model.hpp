#pragma once

#include <vector>

#include "geometry/triangle_tree.hpp"
#include "rig/character.hpp"
#include "rig/skinning.hpp"
#include "solve/arm_link.hpp"
#include "solve/skin/options.hpp"

namespace elbowroom {

/// Vertices with their weights packed tight, for posing many times.
class SkinPoints {
 public:
  void add(vec3 rest_position, const Influences& influences, Joint part);
  void pose(const Palette& palette, std::vector<vec3>& positions) const;

  [[nodiscard]] int size() const { return count_of(points_); }
  /// The joint that moves the point most. Fingers count as the hand.
  [[nodiscard]] Joint part(size_t point) const { return parts_[point]; }
  /// For a point on an arm.
  [[nodiscard]] Link link(size_t point) const { return link_of(parts_[point]); }

 private:
  struct Point {
    vec3 rest;
    uint32_t weights_end;
  };
  struct Weight {
    uint32_t bone;
    float weight;
  };
  std::vector<Point> points_;
  std::vector<Weight> weights_;
  std::vector<Joint> parts_;
};

/// Skin that an arm can sink into.
struct Surface {
  SkinPoints vertices;
  /// Every layer, which together tell inside from outside.
  TriangleTree all;
  /// Only the faces that can be seen, which show the way out. Empty if that is nearly all of them.
  TriangleTree outer;
};

/// Points on an arm to test. Each lies near the one before, so one answer often serves several.
struct ArmPoints {
  SkinPoints vertices;  ///< Those of the hand, the forearm and the upper arm's lowest quarter.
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
