#include <algorithm>
#include <span>

#include "geometry/rotation.hpp"
#include "io/import/assimp_scene.hpp"

namespace elbowroom::importing {
namespace {

constexpr double max_transforms = 3e7;  // 1.2 GB

template <class Key, class Value>
Value sample_keys(std::span<const Key> keys, double tick, Value without_keys) {
  if (keys.empty()) return without_keys;
  const auto after = std::ranges::upper_bound(keys, tick, {}, &Key::mTime);
  if (after == keys.begin()) return to_glm(after->mValue);
  const Key& before = *(after - 1);
  if (after == keys.end() || before.mValue == after->mValue) return to_glm(before.mValue);
  const auto fraction = static_cast<float>((tick - before.mTime) / (after->mTime - before.mTime));
  if constexpr (std::is_same_v<Value, quat>) {
    return blend(to_glm(before.mValue), to_glm(after->mValue), fraction);
  } else {
    return mix(to_glm(before.mValue), to_glm(after->mValue), fraction);
  }
}

struct Track {
  int bone;
  std::span<const aiVectorKey> translations;
  std::span<const aiQuatKey> rotations;
  std::span<const aiVectorKey> scales;

  [[nodiscard]] Transform at(double tick, const Transform& rest) const {
    return {sample_keys(translations, tick, rest.translation),
            sample_keys(rotations, tick, rest.rotation), sample_keys(scales, tick, rest.scale)};
  }
};

std::vector<Track> find_tracks(const aiAnimation& take, const Hierarchy& hierarchy) {
  std::vector<Track> tracks;
  for (const aiNodeAnim* channel : std::span(take.mChannels, take.mNumChannels)) {
    const int bone = hierarchy.find(channel->mNodeName);
    if (bone == no_bone) continue;
    tracks.push_back({bone,
                      {channel->mPositionKeys, channel->mNumPositionKeys},
                      {channel->mRotationKeys, channel->mNumRotationKeys},
                      {channel->mScalingKeys, channel->mNumScalingKeys}});
  }
  return tracks;
}

struct Timing {
  double first_tick = std::numeric_limits<double>::infinity();
  double last_tick = 0;
  double shortest_step = std::numeric_limits<double>::infinity();

  template <class Key>
  void add(std::span<const Key> keys) {
    if (keys.empty()) return;
    last_tick = std::max(last_tick, keys.back().mTime);
    // Assimp puts a lone key at tick 0 wherever the take starts.
    if (keys.size() > 1) first_tick = std::min(first_tick, keys.front().mTime);
    for (size_t i = 1; i < keys.size(); ++i) {
      const double step = keys[i].mTime - keys[i - 1].mTime;
      if (step > 0) shortest_step = std::min(shortest_step, step);
    }
  }
};

/// Formats that count in seconds state no frame rate, but their keys lie on frames.
double rate_of_keys(double keys_per_second) {
  if (!(keys_per_second > 9.9 && keys_per_second < 241)) return 30;
  const double whole = std::round(keys_per_second);
  const double television = whole / 1.001;
  return std::abs(keys_per_second - television) < std::abs(keys_per_second - whole) ? television
                                                                                    : whole;
}

Result<Clip> bake(const aiAnimation& take, const std::vector<Track>& tracks, const Pose& rest,
                  FileFormat format) {
  Timing timing;
  for (const Track& track : tracks) {
    timing.add(track.translations);
    timing.add(track.rotations);
    timing.add(track.scales);
  }
  timing.first_tick = std::min(timing.first_tick, timing.last_tick);
  const double ticks_per_second = take.mTicksPerSecond > 0 ? take.mTicksPerSecond : 30;
  const bool ticks_are_frames = format == FileFormat::Fbx && ticks_per_second > 1;
  const double span = timing.last_tick - timing.first_tick;
  // Dividing the whole span evens out the rounding in single steps.
  const double step = span / std::round(span / timing.shortest_step);

  Clip clip{.name = take.mName.C_Str(),
            .fps = ticks_are_frames ? ticks_per_second : rate_of_keys(ticks_per_second / step)};
  const double frames = std::ceil(span / ticks_per_second * clip.fps - 0.05) + 1;
  if (!(frames >= 1 && frames * static_cast<double>(rest.size()) <= max_transforms)) {
    return fail("take '{}' is too long: {:.0f} frames of {} bones", clip.name, frames, rest.size());
  }
  clip.frames.assign(static_cast<size_t>(frames), rest);
  for (int frame = 0; frame < clip.frame_count(); ++frame) {
    const double tick = timing.first_tick + clip.time_of(frame) * ticks_per_second;
    for (const Track& track : tracks)
      clip.frames[frame][track.bone] = track.at(tick, rest[track.bone]);
  }
  return clip;
}

/// Takes are chosen by name, and a file that merges Mixamo's downloads calls them all the same.
std::string unused_name(const std::string& name, const std::vector<Clip>& clips) {
  std::string unused = name;
  for (int number = 2; std::ranges::contains(clips, unused, &Clip::name); ++number) {
    unused = std::format("{} {}", name, number);
  }
  return unused;
}

}  // namespace

Result<std::vector<Clip>> read_takes(const aiScene& scene, const Hierarchy& hierarchy,
                                     FileFormat format, std::vector<std::string>& warnings) {
  std::vector<Clip> clips;
  for (const aiAnimation* take : std::span(scene.mAnimations, scene.mNumAnimations)) {
    const std::vector<Track> tracks = find_tracks(*take, hierarchy);
    if (tracks.empty()) continue;
    Result<Clip> clip = bake(*take, tracks, hierarchy.skeleton.rest, format);
    if (!clip) return fail(clip);
    clip->name = unused_name(clip->name, clips);
    if (take->mNumMorphMeshChannels > 0) {
      warnings.push_back(
          std::format("take '{}' animates blend shapes; only its bones are read", clip->name));
    }
    clips.push_back(std::move(*clip));
  }
  return clips;
}

}  // namespace elbowroom::importing
