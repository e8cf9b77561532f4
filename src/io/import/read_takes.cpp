#include <algorithm>
#include <span>

#include "io/import/assimp_scene.hpp"
#include "io/import/curve.hpp"
#include "io/import/model_limits.hpp"

namespace elbowroom::importing {
namespace {

struct Track {
  int bone;
  Curve<aiVectorKey> translations;
  Curve<aiQuatKey> rotations;
  Curve<aiVectorKey> scales;

  [[nodiscard]] Transform at(const Moment& moment, const Transform& rest) const {
    return {translations.at(moment, rest.translation), rotations.at(moment, rest.rotation),
            scales.at(moment, rest.scale)};
  }
};

struct Timing {
  double first_tick = std::numeric_limits<double>::infinity();
  double last_tick = 0;
  double shortest_step = std::numeric_limits<double>::infinity();
  double shortest_mean_step = std::numeric_limits<double>::infinity();

  template <class Key>
  void add(const Curve<Key>& curve) {
    if (curve.size() == 0) return;
    const double last = curve.tick_of(curve.size() - 1);
    last_tick = std::max(last_tick, last);
    // Assimp puts a lone key at tick 0 wherever the take starts.
    if (curve.size() == 1) return;
    first_tick = std::min(first_tick, curve.tick_of(0));
    if (const double span = last - curve.tick_of(0); span > 0)
      shortest_mean_step =
          std::min(shortest_mean_step, span / static_cast<double>(curve.size() - 1));
    for (size_t i = 1; i < curve.size(); ++i) {
      const double step = curve.tick_of(i) - curve.tick_of(i - 1);
      if (step > 0) shortest_step = std::min(shortest_step, step);
    }
  }

  /// Dividing a whole span evens out the rounding in single steps, which grows with the time.
  [[nodiscard]] double step() const {
    if (shortest_mean_step < 1.1 * shortest_step) return shortest_mean_step;
    const double span = last_tick - first_tick;
    return span / std::round(span / shortest_step);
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

/// All are planned before any is baked, so that too many frames are refused before they are made.
struct TakePlan {
  Clip clip;
  std::vector<Track> tracks;
  double first_tick = 0;
  double ticks_per_second = 30;
  uint64_t frames = 0;
};

Result<> plan_take(const aiAnimation& take, FileFormat format, TakePlan& plan) {
  const std::string owner = tr("take '{}'", plan.clip.name);
  Timing timing;
  for (const Track& track : plan.tracks) {
    if (!track.translations.is_in_order() || !track.rotations.is_in_order() ||
        !track.scales.is_in_order()) {
      return fail("{} has keys whose times are out of order, or not numbers; export it again",
                  owner);
    }
    timing.add(track.translations);
    timing.add(track.rotations);
    timing.add(track.scales);
  }
  plan.first_tick = timing.first_tick = std::min(timing.first_tick, timing.last_tick);
  if (take.mTicksPerSecond > 0) plan.ticks_per_second = take.mTicksPerSecond;
  const bool ticks_are_frames = format == FileFormat::Fbx && plan.ticks_per_second > 1;
  plan.clip.fps = ticks_are_frames ? plan.ticks_per_second
                                   : rate_of_keys(plan.ticks_per_second / timing.step());
  const auto as_count = [](double value) { return static_cast<uint64_t>(std::fmin(value, 1e15)); };
  const double span_s = (timing.last_tick - timing.first_tick) / plan.ticks_per_second;
  plan.frames = as_count(std::ceil(span_s * plan.clip.fps - 0.05) + 1);
  return model_limits::frame_rate.check(as_count(plan.clip.fps), owner).and_then([&] {
    return model_limits::frames.check(plan.frames, owner);
  });
}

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

void drop_broken_keys(TakePlan& plan, const Skeleton& skeleton,
                      std::vector<std::string>& warnings) {
  const auto is_a_place = [](vec4) { return true; };
  const auto is_a_turn = [](vec4 numbers) { return dot(numbers, numbers) > 1e-12f; };
  const auto is_a_size = [](vec4 numbers) {
    return all(greaterThan(abs(vec3(numbers)), vec3(1 / model_limits::magnitude)));
  };
  Repairs repairs;
  for (Track& track : plan.tracks) {
    if (track.translations.drop_broken(is_a_place)) repairs.note(skeleton.names[track.bone]);
    if (track.rotations.drop_broken(is_a_turn)) repairs.note(skeleton.names[track.bone]);
    if (track.scales.drop_broken(is_a_size)) repairs.note(skeleton.names[track.bone]);
  }
  repairs.report(tr("keys that are not numbers, or that scale to zero"),
                 tr("those keys are left out"), warnings, tr("in take '{}', ", plan.clip.name));
}

Clip bake(TakePlan plan, const Hierarchy& hierarchy) {
  const Pose& rest = hierarchy.skeleton.rest;
  Clip& clip = plan.clip;
  clip.frames.assign(plan.frames, rest);
  for (const Track& track : plan.tracks) {
    const Pivots* pivots = hierarchy.pivots[track.bone];
    for (int frame = 0; frame < clip.frame_count(); ++frame) {
      const Moment moment{plan.first_tick + clip.time_of(frame) * plan.ticks_per_second,
                          plan.ticks_per_second, 0.05 * plan.ticks_per_second / clip.fps};
      const Transform local = track.at(moment, hierarchy.without_pivots[track.bone]);
      clip.frames[frame][track.bone] = pivots ? pivots->applied_to(local) : local;
    }
  }
  return std::move(clip);
}

}  // namespace

Result<std::vector<Clip>> read_takes(const aiScene& scene, const Hierarchy& hierarchy,
                                     FileFormat format, std::vector<std::string>& warnings) {
  std::vector<TakePlan> plans;
  // Takes are chosen by name, and a file that merges Mixamo's downloads calls them all the same.
  NameNumberer names;
  uint64_t bone_frames = 0;
  Repairs morphing;
  for (const aiAnimation* take : std::span(scene.mAnimations, scene.mNumAnimations)) {
    TakePlan plan{.tracks = find_tracks(*take, hierarchy)};
    if (plan.tracks.empty()) continue;
    plan.clip.name = names.take(take->mName.C_Str(), ' ');
    if (auto planned = plan_take(*take, format, plan); !planned) return fail(planned);
    drop_broken_keys(plan, hierarchy.skeleton, warnings);
    if (take->mNumMorphMeshChannels > 0) morphing.note(plan.clip.name);
    bone_frames += plan.frames * hierarchy.skeleton.size();
    plans.push_back(std::move(plan));
  }
  morphing.report(tr("keys for blend shapes"), tr("only bones are animated"), warnings,
                  tr("take "));
  if (auto within = model_limits::bone_frames.check(bone_frames); !within) return fail(within);
  std::vector<Clip> clips;
  clips.reserve(plans.size());
  for (TakePlan& plan : plans) clips.push_back(bake(std::move(plan), hierarchy));
  return clips;
}

}  // namespace elbowroom::importing
