#include "fuzz/targets.hpp"
#include "io/import/prepare.hpp"

namespace elbowroom::fuzz {

bool formats(std::string_view bytes) {
  for (const char* extension : {".stl", ".ply"}) std::ignore = recognise_mesh(bytes, extension);
  const Result<FileFormat> format = recognise(bytes);
  if (!format) return false;
  static const std::filesystem::path file = input_file("");
  const Result<importing::Prepared> prepared =
      importing::prepare(std::string(bytes), *format, file);
  if (!prepared) return false;
  insist(*format != FileFormat::Fbx || prepared->bytes.size() == bytes.size(),
         "an FBX file keeps its offsets");
  for (const auto& [made_up, alias] : prepared->aliases)
    insist(!alias.name.empty(), "every bone has a name");
  return true;
}

}  // namespace elbowroom::fuzz
