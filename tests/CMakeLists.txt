find_package(Catch2 3 CONFIG REQUIRED)
include(Catch)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(elbowroom_tests ${test_sources})
target_include_directories(elbowroom_tests PRIVATE .)
target_link_libraries(elbowroom_tests PRIVATE
  elbowroom_io Catch2::Catch2WithMain nlohmann_json::nlohmann_json)
target_compile_definitions(elbowroom_tests PRIVATE
  ELBOWROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(elbowroom_tests PRIVATE
  <algorithm> <expected> <filesystem> <format> <functional> <random> <vector>
  <catch2/catch_test_macros.hpp> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

catch_discover_tests(elbowroom_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
