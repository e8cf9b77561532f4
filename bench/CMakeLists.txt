find_package(benchmark CONFIG REQUIRED)
find_package(embree 4 CONFIG REQUIRED)

# Those that measure a program's memory come first, while this one holds little.
add_executable(elbowroom_bench command_bench.cpp large_bench.cpp editor_bench.cpp fix_bench.cpp
  live_bench.cpp main.cpp open_bench.cpp program.cpp project_bench.cpp skin_bench.cpp subject.cpp
  summary.cpp)
elbowroom_unify(elbowroom_bench)
target_link_libraries(elbowroom_bench PRIVATE elbowroom_ui assimp::assimp benchmark::benchmark
  embree imgui::imgui nlohmann_json::nlohmann_json reproc++)
add_dependencies(elbowroom_bench elbowroom)
target_compile_definitions(elbowroom_bench PRIVATE ELBOWROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  ELBOWROOM_PROGRAM="$<TARGET_FILE:elbowroom>")
elbowroom_precompile(elbowroom_bench)

# The peers get a library to themselves, since FCL adds compiler options to whatever uses it.
find_package(Bullet MODULE REQUIRED)
find_package(fcl CONFIG REQUIRED)
add_library(elbowroom_peers STATIC bullet_peer.cpp fcl_peer.cpp)
target_include_directories(elbowroom_peers SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(elbowroom_peers PUBLIC elbowroom_physics PRIVATE fcl ${BULLET_LIBRARIES})
if(NOT MSVC)
  # FCL's headers draw a #warning from the standard library.
  target_compile_options(elbowroom_peers PRIVATE -Wno-cpp)
endif()

target_sources(elbowroom_bench PRIVATE collision_bench.cpp physics_bench.cpp)
target_include_directories(elbowroom_bench PRIVATE ../tests)
target_link_libraries(elbowroom_bench PRIVATE elbowroom_peers)
