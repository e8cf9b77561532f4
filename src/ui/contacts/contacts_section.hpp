#pragma once

#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// The part of the Fix tab that adds contacts, and changes the selected one.
void draw_contacts_section(Workspace& workspace);

}  // namespace elbowroom::ui
