#pragma once

#include "ui/workspace.hpp"

namespace elbowroom::ui {

/// Adding and listing props, the selected one's properties, and what collision finds.
void draw_props_panel(Workspace& workspace);

/// The properties of the prop selected last. A change of how it behaves goes to all that are
/// selected.
void draw_prop_properties(Workspace& workspace);

}  // namespace elbowroom::ui
