add_layer(solve
  SOURCES
    arm_chain.cpp
    collider_fit.cpp
    colliders.cpp
    default_limits.cpp
    fix/arm_model.cpp
    fix/block_system.cpp
    fix/contacts.cpp
    fix/correction.cpp
    fix/fix.cpp
    fix/objective.cpp
    fix/problem.cpp
    fix/span_solver.cpp
    fix/station_cost.cpp
    limit_outline.cpp
    limits.cpp
    live_pass.cpp
    skin/arm_points.cpp
    skin/check.cpp
    skin/describe.cpp
    skin/posed_skin.cpp
    skin/skin_model.cpp
    skin/welded_skin.cpp
    skin_samples.cpp
  USES rig
  LIBRARIES Eigen3::Eigen)
