#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "io/files.hpp"
#include "io/reports.hpp"
#include "io/scene_loader.hpp"
#include "rig/builtin/builtin.hpp"

namespace elbowroom::cli {
namespace {

void print_joints(const Skeleton& skeleton) {
  std::vector<std::string> roles(skeleton.size(), "(rides along)");
  const BoneMap bones = map_bones(skeleton);
  int mapped = 0;
  for (const Joint joint : all_joints) {
    if (bones[joint] == no_bone) continue;
    roles[bones[joint]] = name_of(joint);
    ++mapped;
  }
  print(std::format("\nJoints: {}, of which {} are mapped to the humanoid\n", skeleton.size(),
                    mapped));
  for (int bone = 0; bone < skeleton.size(); ++bone) {
    print(std::format("  {:<36} {}\n", skeleton.names[bone], roles[bone]));
  }
}

void print_summary(const FileSummary& summary) {
  const Model& model = summary.model;
  print(std::format("{} ({})\n", summary.file, summary.format));
  if (summary.character) {
    print(std::format("Height: {:.3g} m\nId in settings: {}\n",
                      summary.character->humanoid.height_m, summary.character->id));
  }
  print_joints(model.skeleton);
  print(std::format("\nMeshes: {}\n", model.meshes.size()));
  for (const Mesh& mesh : model.meshes) {
    print(std::format("  {:<36} {} vertices, {}, material '{}'\n", mesh.name, mesh.positions.size(),
                      counted(mesh.faces.size(), "triangle"), model.materials[mesh.material].name));
  }
  print(std::format("\nTextures: {}\n", model.textures.size()));
  for (const Texture& texture : model.textures) print(std::format("  {}\n", texture.name));
  print(std::format("\nClips: {}\n", summary.takes.size()));
  for (const Clip& clip : summary.takes) {
    print(std::format("  {:<36} {:.2f} s, {} at {:g} fps\n", clip.name, clip.duration_s(),
                      counted(clip.frames.size(), "frame"), clip.fps));
  }
}

Imported builtin_as_import() {
  Character character = make_builtin_character();
  Clip demo = make_demo_clip(character);
  return {.model = static_cast<Model>(character), .takes = {std::move(demo)}};
}

}  // namespace

Result<Exit> info(const Arguments& arguments) {
  const bool is_builtin = arguments.character == builtin_name;
  const Result<Imported> imported =
      is_builtin ? builtin_as_import()
                 : import_file(to_path(arguments.character), {.decode_textures = true});
  if (!imported) return fail(imported);
  const Result<Character> character = make_character(imported->model);
  FileSummary summary{
      arguments.character, std::string(is_builtin ? "built in" : name_of(imported->format)),
      imported->model,     character ? &*character : nullptr,
      imported->takes,     imported->warnings};
  if (!character) summary.warnings.push_back("it can't be posed: " + character.error().message);
  if (arguments.json) {
    print(info_json(summary));
  } else {
    print_summary(summary);
  }
  print_warnings(summary.warnings);
  return Exit::Clean;
}

}  // namespace elbowroom::cli
