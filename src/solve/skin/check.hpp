#pragma once

#include <vector>

#include "base/progress.hpp"
#include "solve/skin/options.hpp"
#include "solve/skin/posed_skin.hpp"
#include "solve/solids.hpp"

namespace elbowroom {

/// The deepest point of an arm, or of what it holds, in the trunk, head, legs, other arm or
/// surroundings.
struct Penetration {
  float depth_cm = 0;
  Joint a = Joint::LeftHand;  ///< On the arm.
  Joint b = Joint::Hips;      ///< For an obstacle, what holds that, or else the hips.
  std::string held;           ///< If it is a prop that `a` holds that is sunk, its name.
  std::string obstacle;       ///< If it is in a prop or the floor, that one's name.
};

struct FrameCheck {
  SideMap<Penetration> arms;
  /// If above 0, this frame and the next are clear, and `arms` is from this share of the way
  /// between.
  float between = 0;

  [[nodiscard]] const Penetration& deepest() const {
    return arms[arms[Side::Right].depth_cm > arms[Side::Left].depth_cm ? Side::Right : Side::Left];
  }
  [[nodiscard]] float depth_cm() const { return deepest().depth_cm; }
};

/// A run of frames that clip, with the parts at its worst.
struct ClippingRange {
  int first = 0;
  int last = 0;
  int worst_frame = 0;
  Penetration worst;
  bool between_frames = false;  ///< The arm passes through something on its way to the next frame.
};

struct ClipCheck {
  std::vector<FrameCheck> frames;
  float tolerance_cm = default_tolerance_cm;

  [[nodiscard]] bool clips(int frame) const { return frames[frame].depth_cm() > tolerance_cm; }
  [[nodiscard]] int clipping_frames() const;
  [[nodiscard]] float worst_cm() const;
  [[nodiscard]] std::vector<ClippingRange> ranges() const;
};

FrameCheck check_pose(PosedSkin& skin, const ModelPose& pose,
                      const SurroundingsAt& surroundings = {});

/// Measures every frame, and sweeps between frames wherever an arm moves far enough to pass through
/// something unseen. If cancelled, the result is incomplete.
ClipCheck check_clip(SkinPool& skins, const Clip& clip, float tolerance_cm = default_tolerance_cm,
                     Progress* progress = nullptr,
                     const Surroundings& surroundings = no_surroundings);

/// Brings `check` up to date after these frames of `clip` have changed.
void recheck(SkinPool& skins, const Clip& clip, const std::vector<int>& frames, ClipCheck& check,
             const Surroundings& surroundings = no_surroundings);

/// For each vertex of the character's meshes in turn, how deep it is; 0 outside and off the arms.
/// The part that holds a sunken prop is as deep as that is.
std::vector<float> vertex_depths_cm(PosedSkin& skin, const ModelPose& pose,
                                    const SurroundingsAt& surroundings = {});

}  // namespace elbowroom
