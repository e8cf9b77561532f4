add_layer(rig
  SOURCES
    angles.cpp
    character.cpp
    clip.cpp
    humanoid.cpp
    joint.cpp
    joint_names.cpp
    pose_space.cpp
    retarget.cpp
    skeleton.cpp
    skinning.cpp
  USES geometry)
