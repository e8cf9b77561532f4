#include "rig/root_motion.hpp"

#include <algorithm>

namespace elbowroom {
namespace {

/// A person of 1.75 m can shift the hips about this far without going anywhere.
constexpr float sway_m = 0.25f;
/// Two steps, over which the sway of a walk cancels out.
constexpr double stride_s = 1;

/// A moving average that keeps both ends, since the path is continued point-symmetrically there.
std::vector<vec3> averaged(const std::vector<vec3>& path, int reach) {
  const int last = count_of(path) - 1;
  const auto at = [&](int i) {
    if (i < 0) return 2.0f * path.front() - path[-i];
    return i > last ? 2.0f * path.back() - path[last - (i - last)] : path[i];
  };
  std::vector<vec3> average(path.size(), vec3(0));
  for (int i = 0; i <= last; ++i) {
    for (int j = i - reach; j <= i + reach; ++j) average[i] += at(j);
    average[i] /= static_cast<float>(2 * reach + 1);
  }
  return average;
}

/// The part of the hips' path that is travel: a steady pace from start to end, as in a walk cycle,
/// and the detours too if they are more than sway, as when the walk turns or stops.
std::vector<vec3> travel_along(const std::vector<vec3>& path, double fps, float scale) {
  const int last = count_of(path) - 1;
  const auto steady = [&](int i) { return (path.back() - path.front()) * ratio(i, last); };
  std::vector<vec3> detours(path.size());
  for (int i = 0; i <= last; ++i) detours[i] = path[i] - path.front() - steady(i);

  std::vector<vec3> travel =
      averaged(detours, static_cast<int>(std::min<double>(last, fps * stride_s / 2)));
  float widest_m = 0;
  for (const vec3 detour : travel) widest_m = std::max(widest_m, length(detour));
  const float share = glm::smoothstep(sway_m, 2 * sway_m, widest_m / scale);
  for (int i = 0; i <= last; ++i) travel[i] = steady(i) + travel[i] * share;
  return travel;
}

/// The hips, unless a root bone above them does the travelling.
int travelling_bone(const Clip& clip, const Character& character) {
  int found = character.humanoid.bones[Joint::Hips];
  for (int bone = found; bone != no_bone; bone = character.skeleton.parents[bone]) {
    const vec3 start = clip.frames.front()[bone].translation;
    const auto has_moved = [&](const Pose& pose) { return pose[bone].translation != start; };
    if (std::ranges::any_of(clip.frames, has_moved)) found = bone;
  }
  return found;
}

}  // namespace

Clip in_place(const Clip& clip, const Character& character) {
  if (clip.frame_count() < 2) return clip;
  ModelPose model;
  std::vector<vec3> path;
  for (const Pose& pose : clip.frames) {
    to_model(character.skeleton, pose, model);
    path.push_back(flattened(character.humanoid.position(model, Joint::Hips), y_axis));
  }
  const std::vector<vec3> travel = travel_along(path, clip.fps, character.humanoid.scale);
  const int bone = travelling_bone(clip, character);

  Clip result = clip;
  for (int frame = 0; frame < clip.frame_count(); ++frame) {
    Pose& pose = result.frames[frame];
    to_model(character.skeleton, pose, model);
    move_bone(character.skeleton, model, bone, model[bone].position() - travel[frame], pose);
  }
  return result;
}

}  // namespace elbowroom
