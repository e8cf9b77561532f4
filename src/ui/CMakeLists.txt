add_layer(ui
  SOURCES
    actions.cpp
    bones/bone_panels.cpp
    bones/mapping_dialog.cpp
    bones/skeleton_chart.cpp
    contacts/contact_bars.cpp
    contacts/contact_editing.cpp
    contacts/contact_marks.cpp
    contacts/contacts_section.cpp
    editor.cpp
    file_menu.cpp
    fixing.cpp
    jobs.cpp
    kit/fallback_fonts.cpp
    kit/file_browser.cpp
    kit/lettering.cpp
    kit/line_breaks.cpp
    kit/notices.cpp
    kit/probe.cpp
    kit/questions.cpp
    kit/slider.cpp
    kit/theme.cpp
    kit/widgets.cpp
    launch.cpp
    library/library_panel.cpp
    library/pose_dialog.cpp
    library/random_section.cpp
    library/thumbnails.cpp
    menus.cpp
    panels/collision_panel.cpp
    panels/easing_picker.cpp
    panels/fingers_section.cpp
    panels/fix_panel.cpp
    panels/help_page.cpp
    panels/ik_section.cpp
    panels/keys_panel.cpp
    panels/limits_section.cpp
    panels/outliner.cpp
    panels/part_toggles.cpp
    panels/pose_panel.cpp
    playhead.cpp
    pose_menu.cpp
    posing.cpp
    project/opening.cpp
    project/opening_models.cpp
    project/recovery.cpp
    project/saving.cpp
    props/prop_actions.cpp
    props/prop_placements.cpp
    props/prop_properties.cpp
    props/props_panel.cpp
    skin_monitor.cpp
    sound_follower.cpp
    speaker.cpp
    system_language.cpp
    timeline/dope_sheet.cpp
    timeline/key_drag.cpp
    timeline/keys_menu.cpp
    timeline/playback_menu.cpp
    timeline/rows.cpp
    timeline/ruler.cpp
    timeline/time_axis.cpp
    timeline/timeline.cpp
    timeline/transport.cpp
    viewport/gizmo.cpp
    viewport/handle.cpp
    viewport/joint_handles.cpp
    viewport/lasso_select.cpp
    viewport/limit_overlay.cpp
    viewport/manipulation.cpp
    viewport/motion_aids.cpp
    viewport/move_gizmo.cpp
    viewport/navigation.cpp
    viewport/picking.cpp
    viewport/prop_overlay.cpp
    viewport/rotation_gizmo.cpp
    viewport/scale_gizmo.cpp
    viewport/toolbar.cpp
    viewport/viewport.cpp
    window.cpp
    workspace.cpp
  USES render
  LIBRARIES glfw imgui::imgui SDL3::SDL3)
# The font rasteriser's header and ImGui's internal one declare a name in two ways.
set_source_files_properties(kit/fallback_fonts.cpp kit/lettering.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
embed(elbowroom_ui icon_png "${PROJECT_SOURCE_DIR}/assets/elbowroom.png")
embed(elbowroom_ui font_regular "${ELBOWROOM_FONT_REGULAR}")
embed(elbowroom_ui font_medium "${ELBOWROOM_FONT_MEDIUM}")

# The whole font has 36 MB, so only the table's letters and the everyday ones are taken.
function(embed_chinese_font name weight)
  set(table "${PROJECT_SOURCE_DIR}/config/locale/zh_TW.po")
  set(script "${PROJECT_SOURCE_DIR}/tools/subset_font.py")
  set(subset "${CMAKE_CURRENT_BINARY_DIR}/${name}.ttf")
  add_custom_command(
    OUTPUT "${subset}"
    COMMAND Python3::Interpreter "${script}" "${ELBOWROOM_FONT_CHINESE}" "${table}" ${weight} "${subset}"
    DEPENDS "${script}" "${table}"
    VERBATIM)
  embed(elbowroom_ui ${name} "${subset}")
endfunction()
embed_chinese_font(chinese_regular 400)
embed_chinese_font(chinese_medium 600)
