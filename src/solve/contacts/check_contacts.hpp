#pragma once

#include "solve/contacts/placed_contacts.hpp"

namespace elbowroom {

/// How well `clip` keeps each contact of these parts that the character has the skin for.
std::vector<ContactCheck> check_contacts(SkinPool& skins, const Performance& performance,
                                         const ContactSpans& contacts, const Clip& clip,
                                         const PartSet& parts = whole_body);

}  // namespace elbowroom
