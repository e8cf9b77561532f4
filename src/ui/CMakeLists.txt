add_layer(ui
  SOURCES
    actions.cpp
    editor.cpp
    file_menu.cpp
    fixing.cpp
    jobs.cpp
    kit/file_browser.cpp
    kit/notices.cpp
    kit/probe.cpp
    kit/theme.cpp
    kit/widgets.cpp
    launch.cpp
    menus.cpp
    panels/collision_panel.cpp
    panels/fix_panel.cpp
    panels/help_page.cpp
    panels/limits_section.cpp
    panels/outliner.cpp
    panels/pose_panel.cpp
    panels/timeline.cpp
    playhead.cpp
    posing.cpp
    skin_monitor.cpp
    sound_follower.cpp
    speaker.cpp
    viewport/joint_handles.cpp
    viewport/limit_overlay.cpp
    viewport/navigation.cpp
    viewport/rotation_gizmo.cpp
    viewport/toolbar.cpp
    viewport/viewport.cpp
    window.cpp
  USES render
  LIBRARIES glfw imgui::imgui SDL3::SDL3)
embed(elbowroom_ui font_regular "${ELBOWROOM_FONT_REGULAR}")
embed(elbowroom_ui font_medium "${ELBOWROOM_FONT_MEDIUM}")
