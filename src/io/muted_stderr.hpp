#pragma once

namespace elbowroom {

/// While one lives, what any thread writes to standard error is dropped. It is for libraries that
/// print their complaints and have no switch to stop them.
class MutedStderr {
 public:
  MutedStderr();
  ~MutedStderr();
  MutedStderr(const MutedStderr&) = delete;
  MutedStderr& operator=(const MutedStderr&) = delete;
};

}  // namespace elbowroom
