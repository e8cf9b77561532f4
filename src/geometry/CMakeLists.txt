add_layer(geometry
  SOURCES
    aabb.cpp
    box_tree.cpp
    capsule.cpp
    convex.cpp
    decompose.cpp
    epa.cpp
    gjk.cpp
    hull.cpp
    impact.cpp
    lanes.cpp
    lasso.cpp
    manifold.cpp
    mass.cpp
    obb.cpp
    polygon.cpp
    quickhull.cpp
    rotation.cpp
    sat.cpp
    separation.cpp
    sort_and_sweep.cpp
    sphere.cpp
    transform.cpp
    triangle.cpp
    triangle_tree.cpp
    voxels.cpp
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

# At -O2, GCC leaves glm's products of quaternions and matrices as calls, which is slow in these.
if(NOT MSVC)
  set_source_files_properties(gjk.cpp manifold.cpp sat.cpp separation.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
