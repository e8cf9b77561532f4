add_layer(io
  SOURCES
    files.cpp
    image_codec.cpp
    import/file_format.cpp
    import/import.cpp
    import/read_hierarchy.cpp
    import/read_materials.cpp
    import/read_meshes.cpp
    import/read_takes.cpp
  USES rig
  LIBRARIES assimp::assimp libjpeg-turbo::turbojpeg nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB)
