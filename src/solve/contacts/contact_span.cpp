#include "solve/contacts/contact_span.hpp"

#include <ranges>

namespace elbowroom {

bool have_same_on(int frame, const ContactSpans& first, const ContactSpans& second) {
  const auto on_frame = std::views::filter(
      [frame](const ContactSpan& contact) { return contact.frames.contains(frame); });
  return std::ranges::is_permutation(first | on_frame, second | on_frame,
                                     [](const ContactSpan& x, const ContactSpan& y) {
                                       return x.a == y.a && x.b == y.b && x.place == y.place;
                                     });
}

}  // namespace elbowroom
