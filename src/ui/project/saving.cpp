#include "ui/project/saving.hpp"

#include "base/text.hpp"
#include "io/project/project_file.hpp"

namespace elbowroom::ui {
namespace {

namespace fs = std::filesystem;

void save_to(Workspace& workspace, const fs::path& file, const std::function<void()>& then) {
  Project project = current_project(workspace);
  project.file = file;
  if (const Result<> saved = save_project(project); !saved) {
    workspace.report_error(tr("The project was not saved. {}", saved.error().message));
    return;
  }
  workspace.project.file = file;
  workspace.project.saved = std::move(project.scene);
  remember_file(workspace, file);
  workspace.notices.post(Notices::Kind::Info, tr("Saved {}", to_text(file)));
  if (then) then();
}

}  // namespace

std::string project_name(const fs::path& file) {
  return file.empty() ? tr("Untitled") : to_text(file.stem());
}

std::string window_title(const Workspace& workspace) {
  const ProjectState& project = workspace.project;
  const bool is_unsaved = project.is_unsaved(workspace.scene());
  const std::string name = project.file.empty() && !is_unsaved ? workspace.scene().character().name
                                                               : project_name(project.file);
  return name + (is_unsaved ? "*" : "") + " – Elbowroom";
}

Project current_project(const Workspace& workspace) {
  return {workspace.scene(),
          {workspace.camera, workspace.frame(), workspace.timeline},
          workspace.project.leftovers,
          workspace.project.file};
}

void remember_file(Workspace& workspace, const fs::path& file) {
  std::error_code ignored;
  workspace.preferences.remember(to_text(fs::absolute(file, ignored).lexically_normal()));
}

void save(Workspace& workspace, const std::function<void()>& then) {
  const fs::path file = workspace.project.file;
  file.empty() ? save_as(workspace, then) : save_to(workspace, file, then);
}

void save_as(Workspace& workspace, const std::function<void()>& then) {
  const fs::path& file = workspace.project.file;
  if (!file.empty()) workspace.browser.set_folder(file.parent_path());
  const std::string extension(project_extension);
  workspace.browser.open(
      {.title = "Save the project",
       .verb = "Save",
       .extensions = {extension},
       .suggested_name = project_name(file) + extension,
       .on_chosen = [&workspace, then](const auto& files) { save_to(workspace, files[0], then); }});
}

void after_saving(Workspace& workspace, const std::string& question,
                  const std::function<void()>& then) {
  workspace.posing.end();
  workspace.document.end_gesture();
  if (!workspace.project.is_unsaved(workspace.scene())) {
    then();
    return;
  }
  workspace.questions.ask(
      {.title = "Unsaved changes",
       .text = question,
       .detail = "If you don't, your changes are lost.",
       .answers = {{"Save", "Save, and go on.", [&workspace, then] { save(workspace, then); }},
                   {"Don't save", "Throw the changes away, and go on.", then},
                   {"Cancel", "Go back to your work."}}});
}

void ask_to_quit(Workspace& workspace) {
  after_saving(workspace, tr("Save “{}” before quitting?", project_name(workspace.project.file)),
               [&workspace] { workspace.wants_to_quit = true; });
}

}  // namespace elbowroom::ui
