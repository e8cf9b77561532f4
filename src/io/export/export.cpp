#include "io/export/export.hpp"

#include <array>
#include <limits>

#include "io/export/props.hpp"
#include "io/export/writers.hpp"
#include "io/files.hpp"
#include "rig/root_motion.hpp"

namespace elbowroom {
namespace {

Result<> write_scene(const std::filesystem::path& file, ExportFormat format,
                     const exporting::Scene& scene) {
  constexpr std::array writers{exporting::write_glb, exporting::write_fbx, exporting::write_bvh};
  const std::string bytes = writers[static_cast<size_t>(format)](scene);
  // GLB and FBX 7.4 count their bytes in 32 bits.
  if (bytes.size() > std::numeric_limits<uint32_t>::max()) {
    return fail_on(file, tr("it would be larger than 4 GB; export a shorter clip"));
  }
  return write_file(file, bytes);
}

}  // namespace

Result<ExportFormat> export_format_of(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".glb") return ExportFormat::Glb;
  if (extension == ".fbx") return ExportFormat::Fbx;
  if (extension == ".bvh") return ExportFormat::Bvh;
  return fail_on(file, tr("its name must end in .glb, .fbx or .bvh"));
}

Result<> export_file(const std::filesystem::path& file, const Character& character,
                     const Clip& clip, const ExportOptions& options) {
  const Result<ExportFormat> format = export_format_of(file);
  if (!format) return fail(format);
  if (auto valid = validate(clip, character.skeleton); !valid) {
    return fail_on(file, valid.error().message);
  }
  const bool has_props =
      !options.props.empty() && !options.clip_only && *format != ExportFormat::Bvh;
  if (has_props) {
    const Result<> valid = exporting::validate_props(options.props, clip);
    if (!valid) return fail_on(file, valid.error().message);
  }
  std::optional<Clip> changed;
  std::vector<vec3> shifts;
  if (options.in_place) {
    changed = in_place(clip, character);
    if (has_props) shifts = exporting::hips_shifts(character, clip, *changed);
  }
  std::optional<Character> in_file;
  if (character.rewiring) {
    in_file = as_in_file(character);
    changed = character.rewiring->to_file(character.skeleton, changed ? *changed : clip);
  }
  exporting::Scene scene = exporting::make_scene(in_file ? *in_file : character,
                                                 changed ? *changed : clip, options.clip_only);
  if (has_props) {
    exporting::add_props(options.props, scene);
    exporting::shift_props(shifts, scene);
  }
  return write_scene(file, *format, scene);
}

}  // namespace elbowroom
