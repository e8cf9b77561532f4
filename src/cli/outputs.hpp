#pragma once

#include <filesystem>

#include "cli/commands.hpp"
#include "rig/character.hpp"

namespace elbowroom::cli {

/// The arguments don't name the textures beside a model, so those are known by their contents.
Result<> protect_textures(const std::filesystem::path& output, const Model& model);

/// Fails if `output` is one of the input files.
Result<> protect_inputs(const std::filesystem::path& output, const Arguments& arguments);

/// Says that the file was written, as text or as JSON.
void report_written(const Arguments& arguments);

}  // namespace elbowroom::cli
