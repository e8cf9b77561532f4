#pragma once

#include <filesystem>
#include <vector>

#include "base/result.hpp"

namespace elbowroom::ui {

/// Opens the editor on `files`, or on the built-in demo, and returns when it is closed.
Result<> run_editor(const std::vector<std::filesystem::path>& files,
                    const std::filesystem::path& settings_file);

}  // namespace elbowroom::ui
