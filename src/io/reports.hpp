#pragma once

#include <string>

#include "document/stage.hpp"
#include "io/import/import.hpp"

// The JSON that the command line prints. Programs rely on it: add to it, and take nothing away.
namespace elbowroom {

/// What `info` tells of a file. A skeleton that is no humanoid has no height and no id.
struct FileSummary {
  std::string file;
  std::string format;
  const Model& model;
  const Character* character;
  const std::vector<Clip>& takes;
  std::vector<std::string> warnings;
};

/// The deepest contact between two parts of the body.
struct PartContact {
  Joint a;
  Joint b;
  float depth_m;
};
std::vector<PartContact> part_contacts(const Stage& stage, const Frame& frame);

std::string info_json(const FileSummary& summary);
std::string pose_json(const Stage& stage, const Frame& frame, const JointMap<vec3>& angles_deg);
std::string written_json(const std::string& file);

}  // namespace elbowroom
