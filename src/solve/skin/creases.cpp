#include "solve/skin/creases.hpp"

#include <algorithm>

#include "geometry/capsule.hpp"
#include "rig/angles.hpp"
#include "rig/pose_space.hpp"
#include "solve/skin/posed_skin.hpp"
#include "solve/tuning.hpp"

namespace elbowroom {
namespace {

Pose t_pose_with(const Character& character, Joint joint, vec3 angles_deg) {
  Pose pose = character.humanoid.reference;
  PoseSpace(character).set_rotation(pose, joint, from_euler(angles_deg));
  return pose;
}

/// Keeps, of an upper arm or a thigh, what is far down it in any of a few poses. Loose sleeves
/// slide down an arm as it drops.
void remove_top_of_limb(const SkinModel& model, Limb limb, std::vector<int>& vertices) {
  const Character& character = *model.character;
  const Humanoid& body = character.humanoid;
  const LimbJoints joints = joints_of(limb);
  std::vector poses{character.skeleton.rest, body.reference};
  if (is_arm(limb)) poses.push_back(t_pose_with(character, joints.upper, {80, 0, 0}));
  std::vector<std::pair<Palette, Capsule>> posed;
  for (const Pose& pose : poses) {
    const ModelPose placed = to_model(character.skeleton, pose);
    posed.emplace_back(
        palette_of(placed, character.inverse_rest),
        Capsule{body.position(placed, joints.upper), body.position(placed, joints.lower)});
  }
  const float top = is_arm(limb) ? tuning::armpit_share : tuning::groin_share;
  std::erase_if(vertices, [&](int index) {
    const WeldedSkin::Vertex& vertex = model.skin.vertices[index];
    return vertex.part == joints.upper && std::ranges::none_of(posed, [&](const auto& pose) {
             return pose.second.nearest_fraction(
                        skinned(vertex.rest, vertex.influences, pose.first)) > top;
           });
  });
}

/// Poses in which any character looks right, whatever its build.
std::vector<Pose> ordinary_poses(const Character& character, Region region) {
  std::vector poses{character.skeleton.rest, character.humanoid.reference};
  if (is_arm(region)) {
    const Joint upper = joints_of(*as_limb(region)).upper;
    poses.push_back(t_pose_with(character, upper, {tuning::ordinary_arm_drop_deg, 0, 0}));
  }
  if (region == Region::Head) {
    const Joint neck = character.humanoid.has(Joint::Neck) ? Joint::Neck : Joint::Head;
    for (const vec3 axis : {x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis}) {
      for (const Joint joint : {neck, Joint::Head})
        poses.push_back(t_pose_with(character, joint, axis * tuning::ordinary_nod_deg));
    }
  }
  return poses;
}

}  // namespace

void remove_creases(const SkinModel& model, Region region, std::vector<int>& vertices) {
  if (region == Region::Trunk) vertices.clear();
  if (const std::optional<Limb> limb = as_limb(region)) remove_top_of_limb(model, *limb, vertices);
  if (vertices.empty()) return;

  SkinPoints points;
  for (const int vertex : vertices) points.add(model.skin, vertex);
  PosedSkin skin(model);
  const float margin_m = region == Region::Head ? tuning::neck_crease_cm / model.cm_per_m : 0;
  std::vector<Proximity> sunken;
  for (const Pose& pose : ordinary_poses(*model.character, region)) {
    skin.set_pose(to_model(model.character->skeleton, pose));
    for (PosedSurface* surface : skin.obstacles_to(region))
      surface->find_near(skin.place(points), {}, margin_m, sunken);
  }
  for (const Proximity& found : sunken) vertices[found.point] = -1;
  std::erase(vertices, -1);
}

}  // namespace elbowroom
