#include <algorithm>

#include "document/timing_commands.hpp"
#include "io/export/export.hpp"
#include "io/files.hpp"
#include "io/project/project_file.hpp"
#include "io/scene_loader.hpp"
#include "io/sound_file.hpp"
#include "ui/menus.hpp"
#include "ui/project/file_types.hpp"
#include "ui/project/opening.hpp"
#include "ui/project/opening_models.hpp"
#include "ui/project/saving.hpp"

namespace elbowroom::ui {
namespace {

namespace fs = std::filesystem;

void open_music(Workspace& workspace, const fs::path& file) {
  const std::string name = to_text(file.filename());
  workspace.jobs.add(tr("Opening {}", name), [&workspace, file, name] {
    return [&workspace, file, name](Progress&) -> Jobs::Finish {
      return [&workspace, file, name, sound = load_sound(file)] {
        if (!sound) {
          workspace.report_error(sound.error().message);
          return;
        }
        Music music = workspace.scene().music;
        music.file = file;
        music.sound = *sound;
        workspace.execute(set_music(tr("Open {}", name), music));
        remember_file(workspace, file);
      };
    };
  });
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

/// The clip's name or, for keys with no clip under them, the project's.
std::string motion_name(const Workspace& workspace) {
  const Scene& scene = workspace.scene();
  if (scene.active_clip) return scene.clips[*scene.active_clip].take->label;
  if (scene.frame_count() == 1) return "pose";
  return workspace.project.file.empty() ? "animation" : project_name(workspace.project.file);
}

void export_in_background(Workspace& workspace, const fs::path& file,
                          const ExportOptions& options) {
  if (is_open_in(workspace.scene(), file)) {
    workspace.report_error(
        tr("{}: the scene comes from this file, so it is not overwritten; choose another name",
           to_text(file)));
    return;
  }
  workspace.jobs.add(tr("Exporting {}", to_text(file.filename())), [&workspace, file, options] {
    if (const auto warning = unkeyed_warning(workspace.scene())) {
      workspace.notices.post(Notices::Kind::Warning, *warning);
    }
    return [&workspace, file, options, scene = workspace.scene(),
            name = motion_name(workspace)](Progress& progress) -> Jobs::Finish {
      const Stage stage(scene);
      Clip clip = stage.bake(Step::Collision, &progress);
      if (progress.cancelled) return {};
      if (!scene.clip()) clip.name = name;
      ExportOptions with_props = options;
      if (!options.clip_only && !progress.cancelled) with_props.props = stage.bake_props(clip);
      progress.fraction = 0.5f;
      const Result<> written =
          progress.cancelled ? Result<>() : export_file(file, scene.character(), clip, with_props);
      return [&workspace, file, written] {
        workspace.notices.post(
            written ? Notices::Kind::Info : Notices::Kind::Error,
            written ? tr("Exported {}", to_text(file)) : written.error().message);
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
  checkbox("Clip only", options.clip_only, "Leave out the mesh, materials, textures and props.");
  ImGui::SameLine(0, em(1.5f));
  checkbox("In place", options.in_place, "Remove the travel over the ground, and keep the sway.");
}

void browse_to_export(Workspace& workspace, ExportOptions& options) {
  std::string name = workspace.scene().character().name + "@" + motion_name(workspace);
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
  if (const auto project = std::ranges::find_if(files, is_project); project != files.end()) {
    std::vector<fs::path> others = files;
    if (std::erase_if(others, is_project) > 1) {
      workspace.report_error("One project is open at a time; choose one.");
      return;
    }
    open_project(workspace, *project, [&workspace, others, only_clips] {
      open_in_background(workspace, others, only_clips);
    });
    return;
  }
  std::vector<fs::path> models;
  for (const fs::path& file : files) {
    const bool is_music =
        is_sound(file) || std::ranges::contains(sound_extensions(), extension_of(file));
    is_music ? open_music(workspace, file) : models.push_back(file);
  }
  if (!models.empty()) open_models(workspace, models, only_clips);
}

void browse_to_open(Workspace& workspace, bool only_clips) {
  std::vector<std::string> extensions = model_extensions();
  if (!only_clips) {
    extensions.emplace(extensions.begin(), project_extension);
    std::ranges::copy(sound_extensions(), std::back_inserter(extensions));
  }
  workspace.browser.open(
      {.title = only_clips ? "Add clips" : "Open a project, a character, clips or music",
       .extensions = extensions,
       .takes_several = true,
       .on_chosen = [&workspace, only_clips](const auto& files) {
         open_in_background(workspace, files, only_clips);
       }});
}

void browse_for_music(Workspace& workspace) {
  workspace.browser.open(
      {.title = "Choose music",
       .extensions = sound_extensions(),
       .on_chosen = [&workspace](const auto& files) { open_music(workspace, files[0]); }});
}

Menu file_menu(Workspace& workspace) {
  return {
      "File",
      {{.label = "New",
        .keys = {ImGuiMod_Ctrl | ImGuiKey_N},
        .tip = "Start a routine from nothing, with this character.",
        .run = [&] { new_project(workspace); }},
       {.label = "Open…",
        .keys = {ImGuiMod_Ctrl | ImGuiKey_O},
        .tip =
            "Open a project, a character, clips or music. You can also drop files on the window.",
        .run = [&] { browse_to_open(workspace, false); }},
       {.label = "Add clips…",
        .keys = {ImGuiMod_Ctrl | ImGuiKey_I},
        .tip = "Play a file's clips on this character, even if the file has a skin of its own.",
        .run = [&] { browse_to_open(workspace, true); }},
       {.label = "Map the bones…",
        .tip = "See and correct which bones of the character or a clip are the humanoid's joints.",
        .run = [&] { workspace.ask_to_map(); },
        .enabled = [&] { return workspace.likeliest_to_map() != nullptr; }},
       {.label = "Choose music…",
        .tip = "Play a WAV, MP3, Ogg or FLAC file in step with the timeline.",
        .run = [&] { browse_for_music(workspace); }},
       {.label = "Open recent",
        .enabled = [&] { return !workspace.preferences.recent_files.empty(); },
        .draw_submenu = [&] { draw_recent_files(workspace); }},
       {.label = "Open the built-in demo",
        .tip = "Go back to the built-in character and its routine.",
        .run = [&] { open_in_background(workspace, {builtin_name}); }},
       {.label = "Open the table demo",
        .tip = "See props at work: the built-in character at a table, with things on it.",
        .run = [&] { open_table_demo(workspace); }},
       {.label = "Save",
        .keys = {ImGuiMod_Ctrl | ImGuiKey_S},
        .tip = "Write the keys, layers, settings and view to the project's file.",
        .run = [&] { save(workspace); },
        .starts_group = true},
       {.label = "Save as…",
        .keys = {ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S},
        .tip = "Write the project under another name, and go on working in that.",
        .run = [&] { save_as(workspace); }},
       {.label = "Export…",
        .keys = {ImGuiMod_Ctrl | ImGuiKey_E},
        .tip = "Write the character and what it does in the viewport as GLB, FBX or BVH.",
        .run = [&workspace,
                options =
                    std::make_shared<ExportOptions>()] { browse_to_export(workspace, *options); }},
       {.label = "Quit",
        .keys = {ImGuiMod_Ctrl | ImGuiKey_Q},
        .tip = "Close Elbowroom.",
        .run = [&] { ask_to_quit(workspace); },
        .starts_group = true}}};
}

}  // namespace elbowroom::ui
