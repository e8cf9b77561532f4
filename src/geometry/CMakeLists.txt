add_layer(geometry SOURCES capsule.cpp rotation.cpp transform.cpp triangle.cpp triangle_tree.cpp
          USES base)
