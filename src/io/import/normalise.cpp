#include "io/import/normalise.hpp"

#include "geometry/rotation.hpp"
#include "io/import/reading.hpp"

namespace elbowroom::importing {
namespace {

/// Turns the roots, and scales every length, leaving each bone's own axes and scale as they are.
void move_pose(const Skeleton& skeleton, quat turn, float scale, Pose& pose) {
  for (int bone = 0; bone < skeleton.size(); ++bone) {
    pose[bone].translation *= scale;
    if (skeleton.parents[bone] != no_bone) continue;
    pose[bone].translation = turn * pose[bone].translation;
    pose[bone].rotation = turn * pose[bone].rotation;
  }
}

void map_skeleton(const CorrectedRigs& rigs, Imported& imported) {
  const auto map = [&](const Skeleton& skeleton) {
    return find_mapping(skeleton, imported.model.meshes, rigs, imported.stated_joints);
  };
  const auto stands = [](const Skeleton& skeleton, const Mapping& mapping) {
    return mapping.is_humanoid() &&
           stands_upright(mapping.bones, to_model(skeleton, skeleton.rest));
  };
  Skeleton& skeleton = imported.model.skeleton;
  imported.mapping = map(skeleton);
  if (!imported.model.meshes.empty() || imported.takes.empty() ||
      stands(skeleton, imported.mapping))
    return;
  // Some motion capture has every bone along one axis until the first frame turns it.
  Skeleton unfolded = skeleton;
  unfolded.rest = imported.takes[0].frames[0];
  if (Mapping mapping = map(unfolded); stands(unfolded, mapping)) {
    skeleton = std::move(unfolded);
    imported.mapping = std::move(mapping);
  }
}

}  // namespace

void normalise(const Transform& file_to_metres, const CorrectedRigs& rigs, Imported& imported) {
  map_skeleton(rigs, imported);
  Skeleton& skeleton = imported.model.skeleton;
  const auto turn_for = [&](const Pose& pose) {
    if (!imported.mapping.is_humanoid()) return file_to_metres.rotation;
    return upright_turn(imported.mapping.bones, to_model(skeleton, pose));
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

}  // namespace elbowroom::importing
