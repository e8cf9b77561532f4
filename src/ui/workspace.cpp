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
  posing.update();
}

void Workspace::set_key(std::optional<BodyPart> part) {
  JointMap<bool> joints;
  for (const Joint joint : all_joints)
    joints[joint] = part.value_or(part_of(joint)) == part_of(joint);
  execute(set_keys(joints, stop_to_edit().frame));
}

}  // namespace elbowroom::ui
