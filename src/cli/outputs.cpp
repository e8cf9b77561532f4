#include "cli/outputs.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "io/files.hpp"
#include "io/reports.hpp"

namespace elbowroom::cli {
namespace {

std::unexpected<Error> refuse_to_overwrite(const std::filesystem::path& output) {
  return fail_on(output, "this is an input, and inputs are never overwritten; choose another name");
}

}  // namespace

Result<> protect_textures(const std::filesystem::path& output, const Model& model) {
  if (model.textures.empty()) return {};
  const Result<std::string> bytes = read_file(output);
  if (bytes && std::ranges::contains(model.textures, *bytes, &Texture::encoded))
    return refuse_to_overwrite(output);
  return {};
}

Result<> protect_inputs(const std::filesystem::path& output, const Arguments& arguments) {
  const auto is_output = [&](const std::string& input) {
    return is_same_file(output, to_path(input));
  };
  if (is_output(arguments.character) || is_output(arguments.settings) ||
      std::ranges::any_of(arguments.clips, is_output) ||
      std::ranges::any_of(arguments.project_files, is_output,
                          [](const auto& file) { return to_text(file); })) {
    return refuse_to_overwrite(output);
  }
  return {};
}

void report_written(const Arguments& arguments) {
  print(arguments.json ? written_json(arguments.output) : "Wrote " + arguments.output + "\n");
}

}  // namespace elbowroom::cli
