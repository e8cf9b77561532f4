add_layer(solve
  SOURCES
    arm_chain.cpp
    collider_fit.cpp
    colliders.cpp
    default_limits.cpp
    limit_outline.cpp
    limits.cpp
    live_pass.cpp
    skin_samples.cpp
  USES rig
  LIBRARIES Eigen3::Eigen)
