#pragma once

namespace elbowroom {

/// While any of these lives, on any thread, Ctrl+C and a request to end are put off, so that
/// unfinished files can be removed. A second signal doesn't wait. A broken pipe, or a file that
/// passes the size limit, is a failed write rather than the end of the program.
class HeldSignals {
 public:
  HeldSignals();
  /// The last to go lets a held signal take its course.
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  /// Whether a signal is waiting, and so the work should be given up.
  [[nodiscard]] static bool interrupted();
};

}  // namespace elbowroom
