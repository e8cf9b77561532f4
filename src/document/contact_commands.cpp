#include "document/contact_commands.hpp"

#include "base/language.hpp"

namespace elbowroom {

ContactSpans with_contact(ContactSpans contacts, const ContactSpan& contact,
                          std::optional<int> index) {
  if (index) contacts.erase(contacts.begin() + *index);
  ContactSpans result;
  for (const ContactSpan& other : contacts) {
    if (other.a != contact.a || other.b.has_value() != contact.b.has_value()) {
      result.push_back(other);
      continue;
    }
    const auto [first, last] = other.frames;
    for (const FrameRange rest : {FrameRange{first, std::min(last, contact.frames.first - 1)},
                                  FrameRange{std::max(first, contact.frames.last + 1), last}}) {
      if (rest.count() > 0) result.push_back({rest, other.a, other.b, other.place});
    }
  }
  result.push_back(contact);
  return result;
}

Command set_contacts(std::string label, ContactSpans contacts) {
  return {std::move(label),
          [contacts = std::move(contacts)](Scene& scene) { scene.layers().contacts = contacts; }};
}

Command remove_contact(ContactSpans contacts, int index) {
  contacts.erase(contacts.begin() + index);
  return set_contacts(tr("Delete a contact"), std::move(contacts));
}

Command find_contacts_again() {
  return {tr("Find the contacts again"), [](Scene& scene) { scene.layers().contacts.reset(); }};
}

}  // namespace elbowroom
