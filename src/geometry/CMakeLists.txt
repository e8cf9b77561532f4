add_layer(geometry SOURCES capsule.cpp lanes.cpp rotation.cpp transform.cpp triangle.cpp triangle_tree.cpp
          USES base)

# Without these, GCC won't compute both sides of a choice, and so can't vectorise the loops.
if(NOT MSVC)
  set_source_files_properties(lanes.cpp PROPERTIES
    COMPILE_OPTIONS "-fno-trapping-math;-ftree-vectorize" SKIP_PRECOMPILE_HEADERS ON)
endif()
# These loops run over arrays of one fixed size, and instrumented they slow a fix a hundredfold.
if(ELBOWROOM_SANITIZE)
  set_property(SOURCE lanes.cpp APPEND PROPERTY COMPILE_OPTIONS -O2 -fno-sanitize=all)
endif()
