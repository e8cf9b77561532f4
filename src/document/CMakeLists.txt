add_layer(document
  SOURCES
    document.cpp
    pose_commands.cpp
    scene.cpp
    settings.cpp
    stage.cpp
  USES solve)
