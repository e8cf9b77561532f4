#include "ui/project/opening_models.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "io/import/import_prop.hpp"
#include "io/scene_loader.hpp"
#include "ui/project/saving.hpp"
#include "ui/props/prop_actions.hpp"

namespace elbowroom::ui {
namespace {

namespace fs = std::filesystem;

void show_opened(Workspace& workspace, const std::vector<fs::path>& files, const Opened& opened) {
  workspace.posing.end();
  workspace.execute({tr("Open {}", to_text(files.front().filename())),
                     [&](Scene& scene) { take_over_files(opened.scene, scene); }});
  workspace.playhead.go_to(workspace.scene(), 0);
  workspace.timeline.range.reset();
  workspace.timeline.visible.reset();
  if (workspace.scene().has_moving_clip()) workspace.playhead.play(workspace.scene());
  if (!opened.warnings.empty()) {
    workspace.notices.post(Notices::Kind::Warning, joined(opened.warnings, "\n"));
  }
  for (const fs::path& file : files) {
    if (file != builtin_name) remember_file(workspace, file);
  }
}

/// On the worker. None unless the file that failed is a mesh.
Jobs::Finish offer_as_prop(Workspace& workspace, std::vector<fs::path> files, bool only_clips,
                           const Error& error) {
  const auto failed = std::ranges::find_if(
      files, [&](const fs::path& file) { return error.message.starts_with(to_text(file) + ": "); });
  if (failed == files.end() || !error.message.contains(tr(no_skeleton))) return {};
  std::vector<std::string> warnings;
  const auto mesh = load_prop_mesh(*failed, {.decode_textures = true}, warnings);
  if (!mesh) return {};
  files.erase(failed);
  return [&workspace, files, only_clips, warnings, mesh = *mesh] {
    workspace.questions.ask(
        {.title = tr("Add {} as a prop?", to_text(mesh->file.filename())),
         .text = "It has no skeleton, so it can't be a character.",
         .detail = "To make it one, rig it first, for instance by uploading it to Mixamo.",
         .answers = {{"Add as a prop", "Put it in front of the character.",
                      [&workspace, mesh, warnings] { add_mesh_prop(workspace, mesh, warnings); }},
                     {"Cancel", "Leave it out."}}});
    if (!files.empty()) open_models(workspace, files, only_clips);
  };
}

}  // namespace

void open_models(Workspace& workspace, const std::vector<fs::path>& files, bool only_clips) {
  const std::string what =
      files.size() == 1 ? to_text(files[0].filename()) : counted(files.size(), "file");
  workspace.jobs.add(tr("Opening {}", what), [&workspace, files, only_clips] {
    return [&workspace, files, only_clips, scene = workspace.scene()](Progress&) -> Jobs::Finish {
      const Result<Opened> opened = open_files(scene, files, only_clips);
      if (opened) return [&workspace, files, opened] { show_opened(workspace, files, *opened); };
      if (auto offer = offer_as_prop(workspace, files, only_clips, opened.error())) return offer;
      return [&workspace, error = opened.error()] { workspace.report_error(error.message); };
    };
  });
}

}  // namespace elbowroom::ui
