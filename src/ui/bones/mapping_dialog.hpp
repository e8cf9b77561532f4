#pragma once

#include "ui/bones/skeleton_chart.hpp"
#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// Shows which bones of the character, or of a clip's skeleton, are the humanoid's joints, and lets
/// the user correct that. It opens when the workspace has a skeleton `to_map`.
class MappingDialog {
 public:
  explicit MappingDialog(Workspace& workspace) : workspace_(workspace) {}

  void draw();

 private:
  void show(std::shared_ptr<const Character> subject);
  void draw_subjects();
  void draw_joints();
  void draw_bone_choice(Joint joint);
  void draw_tools();
  void draw_verdict();
  void assign(Joint joint, int bone);
  /// With none, forgets the user's correction.
  void apply(std::optional<CorrectedRig> rig);

  Workspace& workspace_;
  bool open_ = false;
  std::shared_ptr<const Character> subject_;
  SkeletonChart chart_;
  BoneMap bones_ = no_bones;
  Joint selected_ = Joint::Hips;
  bool reveals_selected_ = false;
  std::string search_;
};

}  // namespace elbowroom::ui
