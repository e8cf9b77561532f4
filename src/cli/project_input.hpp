#pragma once

#include "cli/commands.hpp"
#include "io/project/project_loader.hpp"

// A project in the place of CHARACTER.
namespace elbowroom::cli {

/// Fills in `is_project` and `project_files`. A project that can't be read fails when it is opened.
void note_project(Arguments& arguments);

Result<LoadedProject> open_project(const Arguments& arguments, const ImportOptions& options);

/// Its scene, with the clip that `--take` picks. Only a file that this run needs has to be there.
Result<Scene> load_project_scene(const Arguments& arguments, const ImportOptions& options);

void warn_of_unkeyed_poses(const Scene& scene);

}  // namespace elbowroom::cli
