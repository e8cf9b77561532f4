#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/outputs.hpp"
#include "io/export/export.hpp"

namespace elbowroom::cli {

Result<Exit> convert(const Arguments& arguments) {
  const std::filesystem::path output = to_path(arguments.output);
  if (auto safe = protect_inputs(output, arguments); !safe) return fail(safe);
  if (auto format = export_format_of(output); !format) return fail(format);
  const Result<Scene> scene = load_scene(arguments, {.read_textures = !arguments.clip_only});
  if (!scene) return fail(scene);
  const Clip motion = motion_given(*scene, arguments);
  const Result<> written =
      export_file(output, scene->character(), motion,
                  {.clip_only = arguments.clip_only,
                   .in_place = arguments.in_place,
                   .props = arguments.clip_only ? std::vector<PropMotion>()
                                                : Stage(*scene).bake_props(motion)});
  if (!written) return fail(written);
  report_written(arguments);
  return Exit::Clean;
}

}  // namespace elbowroom::cli
