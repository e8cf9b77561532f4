#include "rig/builtin/builtin.hpp"

#include "rig/builtin/parts.hpp"

namespace elbowroom {

Character make_builtin_character(const BodyShape& shape) {
  const builtin::Anatomy body(shape);
  builtin::Figure figure;
  add_head(body, figure);
  add_arms(body, figure);
  add_clothes(body, figure);
  add_shoes(body, figure);
  return make_character({.name = "builtin",
                         .skeleton = body.skeleton(),
                         .meshes = figure.meshes(),
                         .materials = figure.materials()})
      .value();
}

}  // namespace elbowroom
