#include "document/bone_commands.hpp"

#include <algorithm>

#include "base/language.hpp"
#include "rig/angles.hpp"

namespace elbowroom {
namespace {

void store_bone(const Actor& actor, int bone, const Transform& local, PoseEdit& edit) {
  const Transform& base = edit.frame().base[bone];
  edit.store(actor.bone_channels[bone],
             {.rotation = normalize(conjugate(base.rotation) * local.rotation),
              .position = local.translation - base.translation});
}

}  // namespace

Command set_bone(std::string label, int bone, const Transform& local, const Keying& keying) {
  return {std::move(label), [=](Scene& scene) {
            PoseEdit edit(scene, keying);
            if (is_finite(local)) store_bone(*scene.actor, bone, local, edit);
          }};
}

Command reset_bone(const Actor& actor, int bone, const Keying& keying) {
  const Channel channel = actor.bone_channels[bone];
  return {tr("Reset {}", name_of(channel)),
          [=](Scene& scene) { PoseEdit(scene, keying).store(channel, {}); }};
}

Command key_bones(std::optional<int> bone, int frame) {
  return {tr("Set a key"), [=](Scene& scene) {
            PoseEdit edit(scene, {frame, true});
            for (int each = 0; each < scene.character().skeleton.size(); ++each) {
              if (bone.value_or(each) == each)
                store_bone(*scene.actor, each, edit.pose()[each], edit);
            }
          }};
}

vec3 bone_angles(const Skeleton& skeleton, int bone, quat rotation_local,
                 std::optional<vec3> shown_before) {
  const vec3 near = shown_before.value_or(vec3(0));
  return std::ranges::min(
      euler_triples(conjugate(skeleton.rest[bone].rotation) * rotation_local, near.z), {},
      [&](vec3 triple) { return distance(triple, near); });
}

quat bone_rotation(const Skeleton& skeleton, int bone, vec3 angles_deg) {
  return normalize(skeleton.rest[bone].rotation * from_euler(angles_deg));
}

}  // namespace elbowroom
