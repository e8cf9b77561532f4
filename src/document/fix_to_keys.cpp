#include "document/key_commands.hpp"
#include "document/keys/puppet.hpp"
#include "geometry/rotation.hpp"

namespace elbowroom {
namespace {

/// On a person of 1.75 m: how far a turn of each link carries the finger tips, and how far they may
/// stray. That is under half of what counts as clipping.
constexpr std::array<float, link_count> levers_m{0.75f, 0.6f, 0.4f, 0.18f};
constexpr float tolerance_m = 0.005f;

using ArmValues = std::array<Value, link_count>;
using ArmTracks = std::array<Track, link_count>;

float miss_m(const ArmTracks& tracks, int frame, const ArmValues& wanted) {
  float sum = 0;
  for (int link = 0; link < link_count; ++link) {
    const quat keyed = tracks[link].keyed_at(frame).from.rotation;
    sum += squared(glm::radians(angle_between_deg(keyed, wanted[link].rotation)) * levers_m[link]);
  }
  return std::sqrt(sum);
}

/// Keys the ends, and then the worst frame between each two keys, until none is too far off. All
/// links share their frames, so that a key of the arm can be moved as one.
ArmTracks fit_keys(const std::vector<ArmValues>& frames) {
  ArmTracks tracks;
  for (std::vector<int> wanted{0, count_of(frames) - 1}; !wanted.empty();) {
    for (const int frame : std::exchange(wanted, {})) {
      for (int link = 0; link < link_count; ++link) {
        put_key(tracks[link].keys, {frame, frames[frame][link]});
      }
    }
    for (const auto& [from, to] : tracks[0].keys | std::views::pairwise) {
      std::pair worst(tolerance_m, 0);
      for (int frame = from.frame + 1; frame < to.frame; ++frame) {
        worst = std::max(worst, {miss_m(tracks, frame, frames[frame]), frame});
      }
      if (worst.second > 0) wanted.push_back(worst.second);
    }
  }
  return tracks;
}

std::vector<ArmValues> values_of(const Stage& stage, const Clip& fixed, Side side) {
  const Clip base = stage.bake(Step::Clip);
  std::vector<ArmValues> frames(fixed.frames.size());
  for (int frame = 0; frame < fixed.frame_count(); ++frame) {
    const Puppet puppet(stage.scene(), stage.space(), base.frames[frame]);
    for (int link = 0; link < link_count; ++link) {
      const Joint joint = joint_of(side, static_cast<Link>(link));
      if (!stage.character().humanoid.has(joint)) continue;
      const Value value = puppet.value_of(channel_of(joint), Drive::Fk, fixed.frames[frame], {});
      if (!nearly_equal(value, {})) frames[frame][link] = value;
    }
  }
  return frames;
}

}  // namespace

Command turn_fix_into_keys() {
  return {"Turn the fix into keys", [](Scene& scene) {
            if (!scene.active_fix()) return;
            const Stage stage(scene);
            const Clip fixed = stage.bake();
            Layers& layers = scene.layers();
            // Keys that were switched off are not in what is shown, so they must not come back.
            if (std::exchange(layers.keys_muted, false)) layers.keys = {};
            for (const Side side : both_sides) {
              if (!layers.fix->correction->moves(side)) continue;
              const ArmTracks tracks = fit_keys(values_of(stage, fixed, side));
              for (int link = 0; link < link_count; ++link) {
                const Joint joint = joint_of(side, static_cast<Link>(link));
                if (stage.character().humanoid.has(joint)) {
                  layers.keys.change(channel_of(joint)) = tracks[link];
                }
              }
              layers.keys.change(channel_of(arm_on(side))) = {};
            }
            layers.fix.reset();
            layers.keys_fit_skin = true;
          }};
}

}  // namespace elbowroom
