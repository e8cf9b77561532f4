add_layer(io
  SOURCES
    export/euler.cpp
    export/export.cpp
    export/fbx_animation.cpp
    export/fbx_document.cpp
    export/fbx_geometry.cpp
    export/fbx_materials.cpp
    export/fbx_record.cpp
    export/glb_document.cpp
    export/glb_materials.cpp
    export/glb_meshes.cpp
    export/names.cpp
    export/scene.cpp
    export/transparency.cpp
    export/write_bvh.cpp
    export/write_fbx.cpp
    export/write_glb.cpp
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
