find_package(benchmark CONFIG REQUIRED)

add_executable(elbowroom_bench editor_bench.cpp fix_bench.cpp live_bench.cpp subject.cpp)
target_link_libraries(elbowroom_bench PRIVATE elbowroom_ui benchmark::benchmark_main imgui::imgui)
target_compile_definitions(elbowroom_bench PRIVATE ELBOWROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
elbowroom_precompile(elbowroom_bench)
