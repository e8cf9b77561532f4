#pragma once

#include "ui/actions.hpp"
#include "ui/workspace.hpp"

// What the contacts' bars, marks and panel share.
namespace elbowroom::ui {

/// The user's list, or else the last that was found.
const ContactSpans& contacts_shown(const Workspace& workspace);
/// False while the list is being found, and so may be another clip's.
bool can_edit_contacts(const Workspace& workspace);
/// Its place in `contacts_shown`.
std::optional<int> selected_contact(const Workspace& workspace);
/// Null until it has been measured.
const ContactCheck* check_of(const Workspace& workspace, const ContactSpan& contact);

ImU32 colour_of(const ContactCheck* check);
/// "RightHand on Head, frames 31–52: kept".
std::string describe(const ContactSpan& contact, const ContactCheck* check);

/// Opens the Fix tab on it, and brings the playhead into it.
void select_contact(Workspace& workspace, const ContactSpan& contact);

/// Puts `contact` in the place of the one at `index` of `before`, or adds it, and selects it.
void change_contact(Workspace& workspace, const std::string& label, const ContactSpans& before,
                    const ContactSpan& contact, std::optional<int> index);

/// A drag of one contact, as one undo step.
class ContactDrag {
 public:
  void start(Workspace& workspace, int index);
  [[nodiscard]] bool is_under_way() const { return index_.has_value(); }
  /// As it was at the start.
  [[nodiscard]] const ContactSpan& contact() const { return before_[*index_]; }
  /// Makes it `changed`, and ends if the button is up or the drag is cancelled.
  void follow(Workspace& workspace, const std::string& label, const ContactSpan& changed);

 private:
  ContactSpans before_;
  std::optional<int> index_;
  bool has_moved_ = false;
};

/// For the Fix menu.
std::vector<Action> contact_actions(Workspace& workspace);

}  // namespace elbowroom::ui
