#pragma once

#include "solve/contacts/contact_span.hpp"
#include "solve/contacts/performance.hpp"

namespace elbowroom {

/// The performer's touches and plants, in the order of their first frames.
ContactSpans find_contacts(const Performance& performance);

/// Cuts out the frames on which `keyed` has taken a contact's part away from where `clip` has it.
/// There the user's keys say where it goes.
ContactSpans without_keyed_frames(const ContactSpans& contacts, const Character& character,
                                  const Clip& clip, const Clip& keyed);

}  // namespace elbowroom
