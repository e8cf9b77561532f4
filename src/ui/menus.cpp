#include "ui/menus.hpp"

#include "document/pose_commands.hpp"
#include "document/settings_commands.hpp"
#include "ui/viewport/viewport.hpp"

namespace elbowroom::ui {

Menu edit_menu(Workspace& workspace) {
  Document& document = workspace.document;
  return {"Edit",
          {{.label = "Undo",
            .keys = {ImGuiMod_Ctrl | ImGuiKey_Z},
            .tip = "Take back the last change.",
            .run = [&] { document.undo(); },
            .enabled = [&] { return !document.undo_label().empty(); },
            .detail = [&] { return document.undo_label(); },
            .repeats = true},
           {.label = "Redo",
            .keys = {ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z, ImGuiMod_Ctrl | ImGuiKey_Y},
            .tip = "Make again the change that was taken back.",
            .run = [&] { document.redo(); },
            .enabled = [&] { return !document.redo_label().empty(); },
            .detail = [&] { return document.redo_label(); },
            .repeats = true},
           {.label = "Reset all limits",
            .tip = "Give every joint its default range and twist axis.",
            .run = [&] { workspace.execute(reset_all_limits()); },
            .starts_group = true}}};
}

Menu pose_menu(Workspace& workspace, Viewport& viewport) {
  const auto has_joint = [&] { return workspace.selection.joint.has_value(); };
  const auto collision = [&] { return workspace.scene().settings.collision; };
  return {
      "Pose",
      {{.label = "Rotate",
        .keys = {ImGuiKey_R},
        .tip = "Turn the selected joint with the mouse. X, Y or Z picks an axis; a click ends it.",
        .run = [&] { viewport.start_rotating(); },
        .enabled = has_joint},
       {.label = "Reset joint",
        .keys = {ImGuiMod_Alt | ImGuiKey_R},
        .tip = "Take away your rotation of the selected joint.",
        .run =
            [&] { workspace.execute(reset_joint(*workspace.selection.joint, workspace.keying())); },
        .enabled = has_joint},
       {.label = "Reset pose",
        .keys = {ImGuiMod_Alt | ImGuiMod_Shift | ImGuiKey_R},
        .tip = "Take away your rotation of every joint.",
        .run = [&] { workspace.execute(reset_pose(workspace.keying())); }},
       {.label = "Select nothing",
        .keys = {ImGuiMod_Alt | ImGuiKey_A},
        .tip = "Clear the selection, as a click on the background does.",
        .run = [&] { workspace.selection = {.tab = workspace.selection.tab}; }},
       {.label = "Collision",
        .keys = {ImGuiKey_C},
        .tip = "Keep the arms out of the body's capsules.",
        .run = [&workspace,
                collision] { workspace.execute(switch_collision(!collision().enabled)); },
        .checked = [collision] { return collision().enabled; },
        .starts_group = true}}};
}

Menu view_menu(Workspace& workspace, Viewport& viewport) {
  Preferences& preferences = workspace.preferences;
  const auto look = [&](std::string label, int digit, ViewDirection direction) {
    return Action{.label = std::move(label),
                  .keys = {ImGuiKey_0 + digit, ImGuiKey_Keypad0 + digit},
                  .tip = "Move the camera there.",
                  .run = [&viewport, direction] { viewport.look_from(direction); }};
  };
  return {"View",
          {{.label = "Frame the character",
            .keys = {ImGuiKey_F, ImGuiKey_KeypadDecimal},
            .tip = "Fit the whole character into the view.",
            .run = [&] { viewport.frame_character(); }},
           look("Front view", 1, ViewDirection::Front),
           look("Side view", 3, ViewDirection::Side),
           look("Top view", 7, ViewDirection::Top),
           look("Three-quarter view", 0, ViewDirection::ThreeQuarter),
           grouped(switch_action("Show capsules", ImGuiKey_W,
                                 "Draw the collision capsules as wireframes.",
                                 preferences.show_capsules)),
           switch_action("Show skeleton", ImGuiKey_B, "Draw the bones and the joints' handles.",
                         preferences.show_skeleton),
           switch_action("Show limits", ImGuiKey_L, "Draw the selected joint's cone or arcs.",
                         preferences.show_limits),
           switch_action("Show grid", ImGuiMod_Shift | ImGuiKey_G, "Draw the grid on the ground.",
                         preferences.show_grid)}};
}

Menu playback_menu(Workspace& workspace) {
  const auto go = [&](std::string label, ImGuiKeyChord keys, int frames) {
    return Action{.label = std::move(label),
                  .keys = {keys},
                  .tip = "Pause on that frame.",
                  .run =
                      [&workspace, frames] {
                        const Scene& scene = workspace.scene();
                        workspace.playhead.go_to(scene, workspace.playhead.frame(scene) + frames);
                      },
                  .repeats = true};
  };
  constexpr int all_the_way = 1 << 28;
  return {"Playback",
          {{.label = "Play or pause",
            .keys = {ImGuiKey_Space},
            .tip = "Play the clip, or stop on this frame.",
            .run = [&] { workspace.playhead.toggle(workspace.scene()); }},
           switch_action("Loop", ImGuiMod_Shift | ImGuiKey_L, "Start again at the end.",
                         workspace.preferences.loop),
           grouped(go("Previous frame", ImGuiKey_LeftArrow, -1)),
           go("Next frame", ImGuiKey_RightArrow, 1),
           go("First frame", ImGuiMod_Shift | ImGuiKey_LeftArrow, -all_the_way),
           go("Last frame", ImGuiMod_Shift | ImGuiKey_RightArrow, all_the_way)}};
}

}  // namespace elbowroom::ui
