#include "io/project/references.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace elbowroom {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored);
}

fs::path absolute_path(const fs::path& file) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(file, ignored);
  // Only the system knows where ".." leads from a linked folder.
  return std::ranges::contains(whole, fs::path(".."))
             ? fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename()
             : whole.lexically_normal();
}

fs::path real_path(const fs::path& file) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(absolute_path(file), error);
  return error ? absolute_path(file) : real;
}

std::string with_slashes(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

/// The one list of what a project refers to.
template <class Draft, class Visit>
void for_each_file(Draft& draft, const Visit& visit) {
  visit(draft.character_file);
  for (auto& clip : draft.clips) visit(clip.file);
  for (auto& prop : draft.props) visit(prop.file);
  visit(draft.project.scene.music.file);
}

}  // namespace

Reference refer_to(const fs::path& file, const fs::path& project_file) {
  const fs::path target = absolute_path(file);
  const fs::path folder = real_path(project_file).parent_path();
  // A link inside the project's folder moves with it, so the way through it is kept.
  fs::path relative = target.lexically_relative(folder);
  if (relative.empty() || *relative.begin() == "..") {
    relative = (real_path(target.parent_path()) / target.filename()).lexically_relative(folder);
  }
  return {with_slashes(relative.empty() ? target : relative), with_slashes(target)};
}

fs::path follow(const Reference& reference, const fs::path& project_file) {
  const fs::path folder = real_path(project_file).parent_path();
  const fs::path relative = to_path(reference.relative);
  const std::array places{(folder / relative).lexically_normal(), to_path(reference.absolute),
                          folder / relative.filename()};
  for (const fs::path& place : places) {
    if (place.is_absolute() && is_there(place)) return place;
  }
  return places.front();
}

std::vector<fs::path> files_of(const ProjectDraft& draft) {
  std::vector<fs::path> files;
  for_each_file(draft, [&](const fs::path& file) {
    if (!file.empty() && !std::ranges::contains(files, file)) files.push_back(file);
  });
  return files;
}

std::vector<fs::path> missing_files(const ProjectDraft& draft) {
  std::vector<fs::path> files = files_of(draft);
  std::erase_if(files, is_there);
  return files;
}

void relocate(ProjectDraft& draft, const fs::path& missing, const fs::path& found) {
  const fs::path old_folder = missing.parent_path();
  const fs::path new_folder = absolute_path(found).parent_path();
  for_each_file(draft, [&, lost = missing](fs::path& file) {
    if (file == lost) file = absolute_path(found);
    if (file.empty() || is_there(file)) return;
    for (const fs::path& way : {file.lexically_relative(old_folder), file.filename()}) {
      const fs::path place = (new_folder / way).lexically_normal();
      if (!is_there(place)) continue;
      file = place;
      return;
    }
  });
}

}  // namespace elbowroom
