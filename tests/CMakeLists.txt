find_package(Catch2 3 CONFIG REQUIRED)
include(Catch)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(elbowroom_tests ${test_sources})
add_dependencies(elbowroom_tests elbowroom)
target_include_directories(elbowroom_tests PRIVATE .)
list(TRANSFORM ELBOWROOM_LAYERS PREPEND elbowroom_ OUTPUT_VARIABLE layers)
target_link_libraries(elbowroom_tests PRIVATE
  ${layers} Catch2::Catch2WithMain nlohmann_json::nlohmann_json)
target_compile_definitions(elbowroom_tests PRIVATE
  ELBOWROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  ELBOWROOM_VERSION="${PROJECT_VERSION}"
  ELBOWROOM_PROGRAM="$<TARGET_FILE:elbowroom>")
# Tests spend their time in the layers, so their own code is built quickly rather than well.
if(NOT MSVC)
  target_compile_options(elbowroom_tests PRIVATE -Og)
endif()
target_precompile_headers(elbowroom_tests PRIVATE
  <algorithm> <expected> <filesystem> <format> <functional> <map> <memory> <random> <vector>
  <catch2/catch_test_macros.hpp> <catch2/generators/catch_generators.hpp>
  <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

catch_discover_tests(elbowroom_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
