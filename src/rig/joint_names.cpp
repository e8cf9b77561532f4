#include "rig/joint_names.hpp"

#include "base/text.hpp"

namespace elbowroom {
namespace {

bool is_required(Joint joint) {
  switch (on(Side::Left, joint)) {
    using enum Joint;
    case Hips:
    case Spine:
    case Head:
    case LeftArm:
    case LeftForeArm:
    case LeftHand:
    case LeftUpLeg:
    case LeftLeg:
    case LeftFoot:
      return true;
    default:
      return false;
  }
}

}  // namespace

std::string_view plain_name(std::string_view bone_name) {
  constexpr std::string_view prefix = "mixamorig";
  constexpr std::string_view suffix = "_bind";
  bone_name.remove_prefix(bone_name.find_last_of(":|") + 1);
  if (const size_t start = bone_name.find(prefix); start != std::string_view::npos) {
    const size_t rest = bone_name.find_first_not_of("0123456789_", start + prefix.size());
    if (rest != std::string_view::npos) bone_name.remove_prefix(rest);
  }
  if (bone_name.ends_with(suffix)) bone_name.remove_suffix(suffix.size());
  return bone_name;
}

BoneMap map_bones(const Skeleton& skeleton) {
  std::vector<std::string> names;
  names.reserve(skeleton.names.size());
  for (const std::string& name : skeleton.names) names.push_back(lowered(plain_name(name)));

  auto bones = BoneMap::filled(no_bone);
  for (const Joint joint : all_joints) {
    const std::string wanted = lowered(name_of(joint));
    const std::optional<Joint> parent = mapped_parent(bones, joint);
    for (int bone = 0; bone < skeleton.size() && bones[joint] == no_bone; ++bone) {
      if (names[bone] != wanted) continue;
      // A mesh may be named like a joint; the real hips have bones under them.
      if (parent ? skeleton.is_under(bone, bones[*parent]) : !skeleton.children(bone).empty()) {
        bones[joint] = bone;
      }
    }
  }
  return bones;
}

std::vector<std::string> missing_joints(const BoneMap& bones) {
  std::vector<std::string> missing;
  for (const Joint joint : all_joints) {
    if (is_required(joint) && bones[joint] == no_bone) missing.push_back(name_of(joint));
  }
  return missing;
}

std::optional<Joint> mapped_parent(const BoneMap& bones, Joint joint) {
  std::optional<Joint> parent = parent_of(joint);
  while (parent && bones[*parent] == no_bone) parent = parent_of(*parent);
  return parent;
}

}  // namespace elbowroom
