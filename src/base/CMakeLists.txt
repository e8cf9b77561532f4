add_layer(base SOURCES parallel.cpp text.cpp utf8.cpp LIBRARIES TBB::tbb)
target_include_directories(elbowroom_base PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(elbowroom_base PUBLIC glm::glm-header-only Threads::Threads)
target_precompile_headers(elbowroom_base PRIVATE
  <algorithm> <array> <cmath> <expected> <filesystem> <format> <functional> <map> <memory>
  <optional> <ranges> <span> <string> <vector> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
