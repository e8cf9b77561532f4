#pragma once

#include "document/document.hpp"
#include "ui/playhead.hpp"

namespace elbowroom::ui {

/// The pose on screen, and the edit that is under way. It differs from the document's pose only
/// while an arm eases towards the live pass's result.
class Posing {
 public:
  Posing(Document& document, Playhead& playhead) : document_(document), playhead_(playhead) {}

  /// Follows the document and the playhead. Does no work while nothing changes.
  void update();
  /// Once a frame: one step towards the live pass's result.
  void ease();

  [[nodiscard]] const Frame& shown() const { return shown_; }
  [[nodiscard]] bool easing() const { return easing_[Side::Left] || easing_[Side::Right]; }
  [[nodiscard]] quat rotation(Joint joint) const;
  /// Of two triples, the one nearer to what this gave before, so that sliders don't jump.
  vec3 angles(Joint joint);
  /// Whether the clip itself has the joint out of its range.
  [[nodiscard]] bool out_of_range(Joint joint) const;

  /// An edit is one undo step. A gizmo locks the arm that it drags; a slider locks nothing.
  void begin(Joint joint, bool locks_arm);
  void set_angles(vec3 angles_deg);
  void set_axis(int axis, float angle_deg);
  void set_rotation(quat rotation);
  void end();
  void cancel();
  [[nodiscard]] bool editing() const { return edit_.has_value(); }

 private:
  struct Edit {
    Joint joint;
    vec3 start_deg;
    vec3 latest_deg;
    SideMap<bool> locked;
    bool changed = false;
  };
  struct Evaluated {
    uint64_t revision;
    const Actor* actor;
    double time_s;
    SideMap<bool> locked;
    bool operator==(const Evaluated&) const = default;
  };

  Document& document_;
  Playhead& playhead_;
  std::optional<Edit> edit_;
  std::optional<Evaluated> evaluated_;
  Frame target_;
  Frame shown_;
  SideMap<bool> easing_;
  JointMap<std::optional<vec3>> angles_shown_;
};

}  // namespace elbowroom::ui
