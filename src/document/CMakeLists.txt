add_layer(document
  SOURCES
    document.cpp
    fix_commands.cpp
    pose_commands.cpp
    scene.cpp
    settings.cpp
    settings_commands.cpp
    stage.cpp
  USES solve)
