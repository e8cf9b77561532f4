#pragma once

#include "io/pose_library.hpp"
#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// Asks for a pose's name, and saves or renames it.
class PoseDialog {
 public:
  PoseDialog(Workspace& workspace, PoseLibrary& library)
      : workspace_(workspace), library_(library) {}

  /// The pose that is on screen now.
  void ask_to_save();
  void ask_to_rename(StoredPose pose);

  void draw();

 private:
  [[nodiscard]] bool is_new() const { return subject_.file.empty(); }
  /// True on Enter.
  bool draw_name();
  void draw_extent();
  Result<> carry_out();

  Workspace& workspace_;
  PoseLibrary& library_;
  bool open_ = false;
  StoredPose subject_;
  bool only_part_ = false;
};

}  // namespace elbowroom::ui
