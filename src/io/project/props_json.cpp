#include "io/project/props_json.hpp"

#include "base/language.hpp"
#include "base/text.hpp"

namespace elbowroom {
namespace {

constexpr std::array shape_names{"box", "sphere", "capsule", "mesh"};

void read_holder(JsonObject& object, Prop& prop) {
  std::string name;
  if (!object.read("heldBy", name)) return;
  for (const Joint joint : all_joints) {
    if (lowered(name_of(joint)) == lowered(name)) prop.holder = joint;
  }
  if (!prop.holder)
    object.refuse("heldBy", tr("no joint '{}'{}", name, did_you_mean(name, all_joint_names())));
}

}  // namespace

Prop read_prop(JsonObject& object) {
  Prop prop{.name = "Prop"};
  object.read("name", prop.name);
  object.read("shape", prop.shape, shape_names);
  if (prop.shape == PropShape::Mesh) prop.mesh = missing_prop_mesh({});
  object.read("concave", prop.is_concave);
  object.read("rotation", prop.frame.rotation);
  object.read("colour", prop.colour);
  prop.colour = clamp(prop.colour, 0.0f, 1.0f);
  read_holder(object, prop);
  object.read("dynamic", prop.is_dynamic);
  object.read("letGo", prop.let_go_s, 0, 1e6f);
  object.read("mass", prop.mass_kg, lightest_prop_kg, heaviest_prop_kg);
  object.read("bounce", prop.restitution, 0, 1);
  object.read("friction", prop.friction, 0, 2);
  for (const auto& [key, vector] :
       {std::pair("size", &prop.size), {"position", &prop.frame.position}}) {
    const vec3 before = *vector;
    object.read(key, *vector);
    if (const Result<> usable = validate(prop); !usable) {
      object.refuse(key, usable.error().message);
      *vector = before;
    }
  }
  return prop;
}

void write_prop(JsonWriter& writer, const Prop& prop) {
  writer.put_text("name", prop.name);
  writer.put_text("shape", shape_names[static_cast<size_t>(prop.shape)]);
  if (prop.shape == PropShape::Mesh) writer.put("concave", prop.is_concave);
  writer.put("position", prop.frame.position);
  writer.put("rotation", prop.frame.rotation);
  writer.put("size", prop.size);
  writer.put("colour", prop.colour);
  if (prop.holder) writer.put_text("heldBy", name_of(*prop.holder));
  writer.put("dynamic", prop.is_dynamic);
  writer.put("letGo", prop.let_go_s);
  writer.put("mass", prop.mass_kg);
  writer.put("bounce", prop.restitution);
  writer.put("friction", prop.friction);
}

}  // namespace elbowroom
