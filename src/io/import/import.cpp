#include "io/import/import.hpp"

#include "geometry/rotation.hpp"
#include "io/files.hpp"
#include "io/import/model_limits.hpp"
#include "io/import/reading.hpp"

namespace elbowroom {
namespace {

using namespace importing;

/// Turns the roots, and scales every length, leaving each bone's own axes and scale as they are.
void move_pose(const Skeleton& skeleton, quat turn, float scale, Pose& pose) {
  for (int bone = 0; bone < skeleton.size(); ++bone) {
    pose[bone].translation *= scale;
    if (skeleton.parents[bone] != no_bone) continue;
    pose[bone].translation = turn * pose[bone].translation;
    pose[bone].rotation = turn * pose[bone].rotation;
  }
}

/// Into metres, Y up and facing +Z. The body's own shape says which way is up and forwards.
void normalise(const Transform& file_to_metres, Imported& imported) {
  Skeleton& skeleton = imported.model.skeleton;
  const BoneMap bones = map_bones(skeleton);
  const auto turn_for = [&](const Pose& pose) {
    if (!missing_joints(bones).empty()) return file_to_metres.rotation;
    return upright_turn(bones, to_model(skeleton, pose));
  };
  const float scale = file_to_metres.scale.x;
  const quat rest_turn = turn_for(skeleton.rest);
  for (Clip& clip : imported.takes) {
    // A rigging service stands the take upright and leaves the rest pose as it was uploaded.
    const bool upright = angle_between_deg(turn_for(clip.frames[0]), file_to_metres.rotation) < 1;
    for (Pose& pose : clip.frames) {
      move_pose(skeleton, upright ? file_to_metres.rotation : rest_turn, scale, pose);
    }
  }
  move_pose(skeleton, rest_turn, scale, skeleton.rest);
  for (Mesh& mesh : imported.model.meshes) move_mesh(rest_turn, scale, mesh);
}

Result<Imported> import_model(const std::filesystem::path& file, const ImportOptions& options) {
  Result<Reading> reading = read_in_child(file, Purpose::Character, options);
  if (!reading) return fail(reading);
  Imported imported = std::move(reading->imported);
  if (auto within = model_limits::bones.check(imported.model.skeleton.size()); !within) {
    return fail(within);
  }
  if (options.decode_textures) decode_textures(imported);

  normalise(reading->to_metres, imported);

  if (auto valid = validate(imported.model); !valid) return fail(valid);
  for (const Clip& clip : imported.takes) {
    if (auto valid = validate(clip, imported.model.skeleton); !valid) return fail(valid);
  }
  return imported;
}

}  // namespace

Result<Imported> import_file(const std::filesystem::path& file, const ImportOptions& options) {
  Result<Imported> imported = import_model(file, options);
  if (!imported) return fail_on(file, imported.error().message);
  return imported;
}

}  // namespace elbowroom
