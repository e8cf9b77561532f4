#pragma once

#include "io/project/json_writer.hpp"
#include "solve/contacts/contact_span.hpp"

namespace elbowroom {

/// The joint of this name, in any letter case.
std::optional<Joint> joint_typed_as(std::string_view name);

/// The member "contacts" of a clip's layers. None if it has no such member.
std::optional<ContactSpans> read_contacts(JsonObject& layers);
void write_contacts(JsonWriter& writer, const ContactSpans& contacts);

}  // namespace elbowroom
