#pragma once

#include "document/document.hpp"

// Edits of the active clip's contacts. Each takes the list as the user sees it, which until the
// first edit is the one that was found, and makes the result the clip's own.
namespace elbowroom {

/// `contact` replaces the one at `index`, or with none is added at the end. No part can be in two
/// places, so others of its part and kind give up the frames that it has.
ContactSpans with_contact(ContactSpans contacts, const ContactSpan& contact,
                          std::optional<int> index = std::nullopt);

Command set_contacts(std::string label, ContactSpans contacts);
Command remove_contact(ContactSpans contacts, int index);
/// Drops all edits.
Command find_contacts_again();

}  // namespace elbowroom
