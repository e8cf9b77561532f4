#include "rig/joint.hpp"

#include <format>

namespace elbowroom {
namespace {

struct Definition {
  std::string name;
  std::optional<Joint> parent;
  vec3 x;
  vec3 y;
};

std::vector<Definition> define_joints() {
  std::vector<Definition> joints;
  const auto add_chain = [&](std::optional<Joint> parent, const std::vector<std::string>& names,
                             vec3 x, vec3 y) {
    for (const std::string& name : names) {
      joints.push_back({name, parent, x, y});
      parent = static_cast<Joint>(joints.size() - 1);
    }
  };
  add_chain(std::nullopt, {"Hips", "Spine", "Spine1", "Spine2", "Neck", "Head", "HeadTop_End"},
            x_axis, y_axis);

  for (const Side side : both_sides) {
    // A mirror image is left-handed; turning its X round makes it a rotation again.
    const vec3 mirror(side == Side::Left ? 1 : -1, 1, 1);
    const auto add = [&](Joint parent, std::vector<std::string> names, vec3 x, vec3 y) {
      for (std::string& name : names) name.insert(0, name_of(side));
      add_chain(on(side, parent), names, x * mirror * mirror.x, y * mirror);
    };
    const auto add_finger = [&](std::string_view finger, vec3 x, vec3 y) {
      std::vector<std::string> names;
      for (int i = 1; i <= 4; ++i) names.push_back(std::format("Hand{}{}", finger, i));
      add(Joint::LeftHand, names, x, y);
    };
    add(Joint::Spine2, {"Shoulder"}, {-0.21f, 0.01f, -0.98f}, {0.98f, -0.05f, -0.21f});
    add(Joint::LeftShoulder, {"Arm", "ForeArm", "Hand"}, -z_axis, x_axis);
    add_finger("Thumb", {0.38f, -0.22f, -0.90f}, {0.78f, -0.45f, 0.44f});
    for (const auto* finger : {"Index", "Middle", "Ring", "Pinky"}) {
      add_finger(finger, -z_axis, x_axis);
    }
    add(Joint::Hips, {"UpLeg", "Leg"}, -x_axis, -y_axis);
    add(Joint::LeftLeg, {"Foot"}, -x_axis, {0, -0.63f, 0.78f});
    add(Joint::LeftFoot, {"ToeBase", "Toe_End"}, -x_axis, z_axis);
  }
  return joints;
}

const Definition& definition(Joint joint) {
  static const std::vector<Definition> joints = define_joints();
  return joints[static_cast<size_t>(joint)];
}

}  // namespace

const std::string& name_of(Joint joint) { return definition(joint).name; }

std::optional<Joint> joint_named(std::string_view name) {
  for (const Joint joint : all_joints) {
    if (name_of(joint) == name) return joint;
  }
  return std::nullopt;
}

const std::vector<std::string>& all_joint_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    all.reserve(joint_count);
    for (const Joint joint : all_joints) all.push_back(name_of(joint));
    return all;
  }();
  return names;
}

std::optional<Joint> parent_of(Joint joint) { return definition(joint).parent; }

std::optional<Joint> next_after(Joint joint) {
  for (const Side side : both_sides) {
    if (joint == on(side, Joint::LeftHand)) return on(side, Joint::LeftHandMiddle1);
  }
  const int following = static_cast<int>(joint) + 1;
  if (following == joint_count || parent_of(all_joints[following]) != joint) return std::nullopt;
  return all_joints[following];
}

quat standard_frame(Joint joint) {
  const vec3 y = normalize(definition(joint).y);
  const vec3 x = normalize(flattened(definition(joint).x, y));
  return quat_cast(mat3(x, y, cross(x, y)));
}

}  // namespace elbowroom
