add_layer(cli
  SOURCES
    arguments.cpp
    check_command.cpp
    clipping.cpp
    console.cpp
    convert_command.cpp
    editor_command.cpp
    fix_command.cpp
    info_command.cpp
    inputs.cpp
    pose_command.cpp
    project_input.cpp
    render_command.cpp
    requested_pose.cpp
  USES ui
  LIBRARIES CLI11::CLI11)
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS ELBOWROOM_VERSION="${PROJECT_VERSION}")

add_executable(elbowroom main.cpp)
target_link_libraries(elbowroom PRIVATE elbowroom_cli)
elbowroom_precompile(elbowroom)
