#pragma once

#include "io/project/project.hpp"

// How a project names its files, and finds them again.
namespace elbowroom {

/// Both have forward slashes.
struct Reference {
  std::string relative;  ///< From the project's folder.
  std::string absolute;
};

Reference refer_to(const std::filesystem::path& file, const std::filesystem::path& project_file);

/// Tries the relative path, the absolute one, and the same name beside the project. If it is at
/// none of them, gives the first.
std::filesystem::path follow(const Reference& reference, const std::filesystem::path& project_file);

/// Each file once, with the character's first.
std::vector<std::filesystem::path> files_of(const ProjectDraft& draft);
std::vector<std::filesystem::path> missing_files(const ProjectDraft& draft);

/// Puts `found` in the place of a missing file, and looks near it for the others that are missing.
void relocate(ProjectDraft& draft, const std::filesystem::path& missing,
              const std::filesystem::path& found);

}  // namespace elbowroom
