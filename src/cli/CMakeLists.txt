add_layer(cli
  SOURCES
    arguments.cpp
    check_command.cpp
    clipping.cpp
    console.cpp
    contact_sheet.cpp
    convert_command.cpp
    editor_command.cpp
    fix_command.cpp
    info_command.cpp
    inputs.cpp
    option_text.cpp
    outputs.cpp
    photographer.cpp
    pose_command.cpp
    project_input.cpp
    random_command.cpp
    render_command.cpp
    render_motion.cpp
    requested_pose.cpp
    video_file.cpp
  USES ui
  LIBRARIES CLI11::CLI11 reproc++)
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS ELBOWROOM_VERSION="${PROJECT_VERSION}")

add_executable(elbowroom main.cpp)
target_link_libraries(elbowroom PRIVATE elbowroom_cli)
elbowroom_precompile(elbowroom)
