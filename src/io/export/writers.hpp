#pragma once

#include <string>

#include "io/export/scene.hpp"

namespace elbowroom::exporting {

/// Each gives a whole file's bytes, which depend on nothing but the scene.
std::string write_glb(const Scene& scene);
std::string write_fbx(const Scene& scene);
std::string write_bvh(const Scene& scene);

}  // namespace elbowroom::exporting
