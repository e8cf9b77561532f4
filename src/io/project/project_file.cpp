#include "io/project/project_file.hpp"

#include <fstream>

#include "io/files.hpp"
#include "io/project/scene_json.hpp"
#include "io/project/view_json.hpp"

namespace elbowroom {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view marker = "elbowroom-project";

bool has_marker(const Json& json) {
  return json.is_object() && json.value("format", Json()) == Json(marker);
}

/// It comes before all else, since a newer format may break any other rule of this one.
Result<> refuse_if_newer(const fs::path& file, const Json& json) {
  const Json version = has_marker(json) ? json.value("version", Json()) : Json();
  if (!version.is_number() || version <= Json(project_version)) return {};
  return fail_on(file, std::format("it is from a newer Elbowroom (project version {}; this one "
                                   "reads {}), and is left as it is",
                                   version.dump(), project_version));
}

/// As much of a file as tells its format and version: the start, unless its keys were reordered.
Json heading_of(const fs::path& file) {
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return {};
  std::string start(256, '\0');
  std::ifstream stream(file, std::ios::binary);
  start.resize(stream.read(start.data(), std::ssize(start)).gcount());
  JsonProblems ignored;
  Json json = parse_leniently(start, ignored);
  if (!json.is_object() || (json.contains("format") && json.contains("version"))) return json;
  return parse_leniently(read_file(file).value_or(""), ignored);
}

std::vector<std::string> first_few(std::vector<std::string> messages) {
  constexpr size_t most = 5;
  if (messages.size() <= most + 1) return messages;
  messages[most] = std::format("and {} more", messages.size() - most);
  messages.resize(most + 1);
  return messages;
}

Result<> write_project(const Project& project, const fs::path& file, bool is_copy) {
  JsonWriter writer(project.leftovers.unknown_keys);
  return write_file(file, writer.root([&] {
    writer.put_text("format", marker);
    writer.put("version", project_version);
    if (is_copy) writer.put_text("autosaveOf", to_text(project.file));
    write_scene(writer, project, file);
    writer.object("view", [&] { write_view(writer, project.view); });
  }));
}

}  // namespace

bool is_project(const fs::path& file) {
  const std::string extension = extension_of(file);
  return extension == project_extension || (extension != ".gltf" && has_marker(heading_of(file)));
}

Result<ProjectDraft> read_project(const fs::path& file) {
  const Result<std::string> bytes = read_file(file);
  if (!bytes) return fail(bytes);
  JsonProblems problems;
  const Json json = parse_leniently(*bytes, problems);
  if (const Result<> known = refuse_if_newer(file, json); !known) return fail(known);
  if (!problems.errors.empty()) {
    return fail_on(file, "it is damaged or cut off: " + joined(first_few(problems.errors), "; "));
  }
  if (!has_marker(json)) {
    return fail_on(file, std::format(R"(this is not a project: it lacks "format": "{}")", marker));
  }

  std::error_code ignored;
  ProjectDraft draft{.project = {.file = fs::absolute(file, ignored)}, .read_from = file};
  JsonObject::read_root(json, problems, [&](JsonObject& root) {
    int version = 0;
    root.require("format");
    root.require("version");
    root.read("version", version, 1, project_version);
    if (std::string own; root.read("autosaveOf", own)) draft.project.file = to_path(own);
    read_scene(root, draft);
    root.read_object("view", [&](JsonObject& view) { read_view(view, draft.project.view); });
  });
  if (!problems.errors.empty()) return fail_on(file, joined(first_few(problems.errors), "; "));
  draft.project.leftovers.unknown_keys = unknown_keys_of(problems);
  for (const std::string& warning : first_few(problems.warnings)) {
    draft.warnings.push_back(to_text(file.filename()) + ": " + warning);
  }
  return draft;
}

Result<> save_project(const Project& project) {
  return refuse_if_newer(project.file, heading_of(project.file)).and_then([&] {
    return write_project(project, project.file, false);
  });
}

Result<> save_for_recovery(const Project& project, const fs::path& copy) {
  return write_project(project, copy, true);
}

}  // namespace elbowroom
