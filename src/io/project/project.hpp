#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "document/scene.hpp"
#include "document/view.hpp"

namespace elbowroom {

inline constexpr int project_version = 2;
inline constexpr std::string_view project_extension = ".elbowroom";

/// For each object of a file, by its JSON pointer, the text of the members that nobody asked for.
using UnknownKeys = std::map<std::string, std::vector<std::string>>;

/// What a project's file held that a scene has no place for. The next save writes it back.
struct Leftovers {
  UnknownKeys unknown_keys;
  /// For each file that wasn't found, the absolute place that it once had.
  std::map<std::filesystem::path, std::string> old_places;
};

struct Project {
  Scene scene;
  View view;
  Leftovers leftovers;
  /// The project's own file, also when it was read from an autosave. Empty if it has none yet.
  std::filesystem::path file;
};

/// A project that has been read, but whose character and clips are not loaded.
struct ProjectDraft {
  struct Clip {
    std::filesystem::path file;
    std::string take;
    Layers layers;
  };

  struct PropWithFile {
    Prop prop;
    std::filesystem::path file;  ///< Empty unless it is a mesh.
  };

  Project project;
  /// Here as in a scene, an empty path stands for the built-in character or its demo.
  std::filesystem::path character_file;
  std::string character_id;
  std::vector<Clip> clips;
  std::vector<PropWithFile> props;
  std::filesystem::path read_from;
  std::vector<std::string> warnings;
};

}  // namespace elbowroom
