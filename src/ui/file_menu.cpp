#include <algorithm>

#include "io/export/export.hpp"
#include "io/files.hpp"
#include "io/scene_loader.hpp"
#include "ui/menus.hpp"

namespace elbowroom::ui {
namespace {

namespace fs = std::filesystem;

void show_opened(Workspace& workspace, const std::vector<fs::path>& files, const Opened& opened) {
  // Only what the files brought is taken over, since the user may have edited while they loaded.
  workspace.posing.end();
  workspace.execute({"Open " + to_text(files.front().filename()), [&](Scene& scene) {
                       if (scene.actor != opened.scene.actor) scene.own_layers.fix.reset();
                       scene.actor = opened.scene.actor;
                       scene.clips = opened.scene.clips;
                       scene.active_clip = opened.scene.active_clip;
                     }});
  workspace.playhead.go_to(workspace.scene(), 0);
  workspace.timeline.range.reset();
  workspace.timeline.visible.reset();
  if (workspace.scene().has_moving_clip()) workspace.playhead.play(workspace.scene());
  if (!opened.warnings.empty()) {
    workspace.notices.post(Notices::Kind::Warning, joined(opened.warnings, "\n"));
  }
  for (const fs::path& file : files) {
    if (file == builtin_name) continue;
    std::error_code ignored;
    workspace.preferences.remember(to_text(fs::absolute(file, ignored).lexically_normal()));
  }
}

void draw_recent_files(Workspace& workspace) {
  ImGui::Dummy({em(20), 0});
  int id = 0;
  for (const std::string& name : workspace.preferences.recent_files) {
    const fs::path file = to_path(name);
    if (list_row(id++, to_text(file.filename()), false)) open_in_background(workspace, {file});
    tooltip(name);
  }
}

bool is_open_in(const Scene& scene, const fs::path& file) {
  return is_same_file(file, scene.actor->file) ||
         std::ranges::any_of(scene.clips, [&](const SceneClip& clip) {
           return is_same_file(file, clip.take->file);
         });
}

void export_in_background(Workspace& workspace, const fs::path& file, ExportOptions options) {
  if (is_open_in(workspace.scene(), file)) {
    workspace.report_error(
        to_text(file) +
        ": the scene comes from this file, so it is not overwritten; choose another name");
    return;
  }
  workspace.jobs.add("Exporting " + to_text(file.filename()), [&workspace, file, options] {
    return
        [&workspace, file, options, scene = workspace.scene()](Progress& progress) -> Jobs::Finish {
          const Clip clip = Stage(scene).bake();
          progress.fraction = 0.5f;
          const Result<> written =
              progress.cancelled ? Result<>() : export_file(file, scene.character(), clip, options);
          return [&workspace, file, written] {
            workspace.notices.post(written ? Notices::Kind::Info : Notices::Kind::Error,
                                   written ? "Exported " + to_text(file) : written.error().message);
          };
        };
  });
}

void draw_export_options(std::string& name, ExportOptions& options) {
  static constexpr auto formats = std::to_array<Option>({
      {"GLB", "Binary glTF, for Godot, Blender and the web."},
      {"FBX", "For Unity, Unreal, Maya and Blender."},
      {"BVH", "The skeleton and its motion only."},
  });
  ExportFormat format = export_format_of(to_path(name)).value_or(ExportFormat::Glb);
  if (choose(formats, format)) {
    const std::string extension = "." + lowered(formats[static_cast<size_t>(format)].label);
    const bool has_one = export_format_of(to_path(name)).has_value();
    name = has_one ? to_text(to_path(name).replace_extension(extension)) : name + extension;
  }
  checkbox("Clip only", options.clip_only, "Leave out the mesh, materials and textures.");
  ImGui::SameLine(0, em(1.5f));
  checkbox("In place", options.in_place, "Remove the travel over the ground, and keep the sway.");
}

void browse_to_export(Workspace& workspace, ExportOptions& options) {
  const Scene& scene = workspace.scene();
  std::string name = scene.character().name + "@" +
                     (scene.active_clip ? scene.clips[*scene.active_clip].take->label : "pose");
  std::ranges::replace_if(name, [](char c) { return std::string_view("/\\:|").contains(c); }, '-');
  workspace.browser.open(
      {.title = "Export what the viewport shows",
       .verb = "Export",
       .extensions = {".glb", ".fbx", ".bvh"},
       .suggested_name = name + ".glb",
       .draw_options = [&](std::string& typed) { draw_export_options(typed, options); },
       .option_rows = 2,
       .on_chosen =
           [&](const auto& files) { export_in_background(workspace, files[0], options); }});
}

}  // namespace

void open_in_background(Workspace& workspace, const std::vector<fs::path>& files, bool only_clips) {
  const std::string what =
      files.size() == 1 ? to_text(files[0].filename()) : counted(files.size(), "file");
  workspace.jobs.add("Opening " + what, [&workspace, files, only_clips] {
    return [&workspace, files, only_clips, scene = workspace.scene()](Progress&) -> Jobs::Finish {
      return [&workspace, files, opened = open_files(scene, files, only_clips)] {
        opened ? show_opened(workspace, files, *opened)
               : workspace.report_error(opened.error().message);
      };
    };
  });
}

void browse_to_open(Workspace& workspace, bool only_clips) {
  workspace.browser.open({.title = only_clips ? "Add clips" : "Open a character or clips",
                          .extensions = {".fbx", ".glb", ".gltf", ".dae", ".bvh"},
                          .on_chosen = [&workspace, only_clips](const auto& files) {
                            open_in_background(workspace, files, only_clips);
                          }});
}

Menu file_menu(Workspace& workspace) {
  return {"File",
          {{.label = "Open…",
            .keys = {ImGuiMod_Ctrl | ImGuiKey_O},
            .tip = "Open a character, clips, or both. You can also drop files on the window.",
            .run = [&] { browse_to_open(workspace, false); }},
           {.label = "Add clips…",
            .keys = {ImGuiMod_Ctrl | ImGuiKey_I},
            .tip = "Play a file's clips on this character, even if the file has a skin of its own.",
            .run = [&] { browse_to_open(workspace, true); }},
           {.label = "Open recent",
            .enabled = [&] { return !workspace.preferences.recent_files.empty(); },
            .draw_submenu = [&] { draw_recent_files(workspace); }},
           {.label = "Open the built-in demo",
            .tip = "Go back to the built-in character and its routine.",
            .run = [&] { open_in_background(workspace, {builtin_name}); }},
           {.label = "Export…",
            .keys = {ImGuiMod_Ctrl | ImGuiKey_E},
            .tip = "Write the character and what it does in the viewport as GLB, FBX or BVH.",
            .run =
                [&workspace, options = std::make_shared<ExportOptions>()] {
                  browse_to_export(workspace, *options);
                },
            .starts_group = true},
           {.label = "Quit",
            .keys = {ImGuiMod_Ctrl | ImGuiKey_Q},
            .tip = "Close Elbowroom.",
            .run = [&] { workspace.wants_to_quit = true; },
            .starts_group = true}}};
}

}  // namespace elbowroom::ui
