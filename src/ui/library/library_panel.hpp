#pragma once

#include "ui/actions.hpp"
#include "ui/library/pose_dialog.hpp"
#include "ui/library/random_section.hpp"
#include "ui/library/thumbnails.hpp"

namespace elbowroom::ui {

/// The user's poses and the built-in ones as a grid of pictures, and random ones under it.
class LibraryPanel {
 public:
  LibraryPanel(Workspace& workspace, Renderer& renderer);

  void draw();
  void draw_dialog() { dialog_.draw(); }
  Menu menu();

 private:
  void draw_choices();
  void draw_grid();
  /// `stored` is null for a built-in pose.
  void draw_tile(const NamedPose& named, const StoredPose* stored, float side);
  void draw_tile_menu(const StoredPose& stored);
  void ask_to_delete(const StoredPose& stored);
  void apply(const NamedPose& named);

  Workspace& workspace_;
  PoseLibrary library_;
  PoseDialog dialog_{workspace_, library_};
  Thumbnails thumbnails_;
  RandomSection random_{workspace_};
  bool flips_ = false;
  bool only_selected_ = false;
};

}  // namespace elbowroom::ui
