find_package(Catch2 3 CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
include(Catch)

add_executable(elbowroom_tests
  cli/fix_test.cpp
  cli/odd_names_test.cpp
  cli/project_test.cpp
  cli/props_output_test.cpp
  cli/random_test.cpp
  cli/render_motion_test.cpp
  cli/render_test.cpp
  cli/reports_test.cpp
  cli/rigs_test.cpp
  cli/usage_test.cpp
  document/contacts_test.cpp
  document/document_test.cpp
  document/fix_commands_test.cpp
  document/keying_test.cpp
  document/live_skin_test.cpp
  document/plain_posing_test.cpp
  document/pose_commands_test.cpp
  document/properties_test.cpp
  document/props_test.cpp
  document/random_test.cpp
  document/stage_test.cpp
  document/targets_test.cpp
  document/track_test.cpp
  fuzz/answer.cpp
  fuzz/formats.cpp
  fuzz/input_file.cpp
  fuzz/sound.cpp
  fuzz/stored.cpp
  geometry/broad_phase_test.cpp
  geometry/capsule_test.cpp
  geometry/decompose_test.cpp
  geometry/hull_test.cpp
  geometry/impact_test.cpp
  geometry/lasso_test.cpp
  geometry/rotation_test.cpp
  geometry/separation_test.cpp
  geometry/shapes.cpp
  geometry/triangle_test.cpp
  geometry/triangle_tree_test.cpp
  geometry/volumes_test.cpp
  import/bvh_test.cpp
  import/fbx_test.cpp
  import/fuzz_test.cpp
  import/gltf_test.cpp
  import/isolation_test.cpp
  import/model_files.cpp
  import/model_limits_test.cpp
  import/paths_test.cpp
  import/repairs_test.cpp
  import/sweep_test.cpp
  io/autosave_test.cpp
  io/bad_input_test.cpp
  io/corpus_import_test.cpp
  io/export_props_test.cpp
  io/export_test.cpp
  io/import_prop_test.cpp
  io/import_quirks_test.cpp
  io/pose_library_test.cpp
  io/project_file_test.cpp
  io/project_props_test.cpp
  io/project_references_test.cpp
  io/safe_writing_test.cpp
  io/scene_loader_test.cpp
  io/settings_file_test.cpp
  io/sound_file_test.cpp
  io/typed_json_test.cpp
  physics/response_test.cpp
  physics/resting_test.cpp
  render/props_test.cpp
  rig/angles_test.cpp
  rig/builtin_test.cpp
  rig/character_test.cpp
  rig/clip_test.cpp
  rig/mapping_test.cpp
  rig/pose_space_test.cpp
  rig/retarget_test.cpp
  rig/root_motion_test.cpp
  solve/check_test.cpp
  solve/colliders_test.cpp
  solve/default_limits_test.cpp
  solve/fix_test.cpp
  solve/ik_test.cpp
  solve/limit_outline_test.cpp
  solve/limits_test.cpp
  solve/live_pass_properties_test.cpp
  solve/live_pass_test.cpp
  solve/obstacles_test.cpp
  solve/optimise_test.cpp
  solve/plants_test.cpp
  solve/regions_test.cpp
  solve/skin_faces_test.cpp
  solve/touches_test.cpp
  support/allocations.cpp
  support/animating.cpp
  support/checks.cpp
  support/files.cpp
  support/foreign_rigs.cpp
  support/main.cpp
  support/performances.cpp
  support/program.cpp
  support/projects.cpp
  support/rigs.cpp
  support/skin.cpp
  support/sounds.cpp
  support/text_fbx.cpp
  support/unruly_child.cpp
  ui/animation_window_test.cpp
  ui/bunched_input_test.cpp
  ui/contacts_window_test.cpp
  ui/controls_test.cpp
  ui/headless_editor.cpp
  ui/language_test.cpp
  ui/library_window_test.cpp
  ui/monkey.cpp
  ui/monkey_test.cpp
  ui/playhead_test.cpp
  ui/project_window_test.cpp
  ui/props_window_test.cpp
  ui/real_window.cpp
  ui/rigs_window_test.cpp
  ui/speaker_test.cpp
  ui/users_text_test.cpp
  ui/window_test.cpp)
add_dependencies(elbowroom_tests elbowroom)
elbowroom_unify(elbowroom_tests)
target_include_directories(elbowroom_tests PRIVATE .)
list(TRANSFORM ELBOWROOM_LAYERS PREPEND elbowroom_ OUTPUT_VARIABLE layers)
target_link_libraries(elbowroom_tests PRIVATE
  ${layers} assimp::assimp Catch2::Catch2 imgui::imgui nlohmann_json::nlohmann_json
  SDL3::SDL3 SndFile::sndfile ZLIB::ZLIB)
target_compile_definitions(elbowroom_tests PRIVATE
  ELBOWROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  ELBOWROOM_VERSION="${PROJECT_VERSION}"
  ELBOWROOM_TESTS_PROGRAM="$<TARGET_FILE:elbowroom_tests>"
  ELBOWROOM_PROGRAM="$<TARGET_FILE:elbowroom>")
# Tests spend their time in the layers, so their own code is built quickly rather than well.
if(NOT MSVC)
  target_compile_options(elbowroom_tests PRIVATE -Og)
endif()
target_precompile_headers(elbowroom_tests PRIVATE
  <algorithm> <expected> <filesystem> <format> <functional> <map> <memory> <random> <vector>
  <catch2/catch_test_macros.hpp> <catch2/generators/catch_generators.hpp>
  <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

catch_discover_tests(elbowroom_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 1500)
add_test(NAME "language: every phrase has an entry, and every entry a phrase"
         COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tools/check_phrases.py")

# These are scripts that use the built program, and would learn nothing from the sanitizers.
if(UNIX AND NOT ELBOWROOM_SANITIZE)
  set(program $<TARGET_FILE:elbowroom>)
  add_test(NAME "add-on: Blender gets a new action that is clear"
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/addon/run" ${program}
                   "${PROJECT_BINARY_DIR}/elbowroom-blender.zip")
  add_test(NAME "manual: every command runs, and every link leads somewhere"
           COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/manual/manual_test.py" ${program})
  if(LINUX AND ELBOWROOM_BUNDLED)
    add_test(NAME "package: unpacked elsewhere, it fixes a clip and opens the editor"
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package/run" "${PROJECT_BINARY_DIR}")
  endif()
  get_property(scripts DIRECTORY PROPERTY TESTS)
  set_tests_properties(${scripts} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1500)
endif()
