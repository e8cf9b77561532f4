#include "ui/workspace.hpp"

#include "document/pose_commands.hpp"

namespace elbowroom::ui {

void Workspace::execute(const Command& command) {
  const std::optional<Layers> fixed =
      scene().active_fix() ? std::optional(scene().layers()) : std::nullopt;
  document.execute(command);
  const FixLayer* fix = scene().fix_layer();
  if (fixed && fix && !fix->enabled && fix->correction == fixed->fix->correction &&
      scene().layers().keys != fixed->keys) {
    notices.post(Notices::Kind::Info, "The fix was for the keys as they were, so it is now off.");
  }
  refresh();
}

void Workspace::refresh() {
  if (!playhead.playing()) playhead.pause(scene());
  // Another character needs the camera fitted to it.
  if (std::exchange(framed_, scene().actor) != scene().actor) camera.reset();
  if (const std::pair now(scene().clip(), scene().fps()); std::exchange(chosen_in_, now) != now)
    chosen_keys = {};
  if (selection.joint && !body().has(*selection.joint)) selection.joint.reset();
  std::erase_if(selection.props, [&](int index) { return index >= scene().props.size(); });
  posing.update();
  placements.update(document, playhead.time_s(), posing.shown().model);
}

void Workspace::click_joint(Joint joint, Grip grip) {
  JointMap<bool> others;
  for (const Joint any : all_joints) others[any] = ImGui::GetIO().KeyShift && selection.has(any);
  // These tabs are used while posing.
  const bool keeps_tab = selection.tab == Tab::Library || selection.tab == Tab::Keys;
  const Tab tab = keeps_tab ? selection.tab : Tab::Pose;
  selection = {.joint = joint, .grip = grip, .others = others, .tab = tab, .reveal_joint = true};
}

void Workspace::reset_selected_joints() {
  const Keying where = stop_to_edit();
  execute({selection.has_several() ? "Reset the selected joints"
                                   : reset_joint(*selection.joint, where).label,
           [&](Scene& changed) {
             for (const Joint joint : all_joints) {
               if (selection.has(joint) && body().can_turn(joint))
                 reset_joint(joint, where).apply(changed);
             }
           }});
}

void Workspace::set_key(bool only_selected) {
  JointMap<bool> joints = JointMap<bool>::filled(true);
  const bool has_several = selection.has_several();
  for (const Joint joint : all_joints) {
    if (only_selected)
      joints[joint] =
          has_several ? selection.has(joint) : part_of(joint) == part_of(*selection.joint);
  }
  execute(set_keys(joints, stop_to_edit().frame));
}

}  // namespace elbowroom::ui
