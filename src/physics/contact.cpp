#include "physics/contact.hpp"

#include <algorithm>

#include "geometry/impact.hpp"

namespace elbowroom::physics {
namespace {

/// Over a longer move, what is nearest now says little about what will be hit.
constexpr float short_move_m = 0.02f;
constexpr float same_place_m = 0.02f;

/// `move` is that of `a` as `b` sees it, and `swing` the most that their turning adds to it.
Contact between(const Convex& a, const Convex& b, vec3 move, float swing, float gap) {
  const float travel = length(move);
  if (travel <= short_move_m) return {.manifold = manifold(a, b, gap + swing + travel)};
  const std::optional<Impact> impact = first_impact(a, move, b, swing);
  if (!impact) return {.manifold = manifold(a, b, gap)};

  Contact contact{.approach = move * impact->time};
  contact.manifold =
      manifold(a.placed({contact.approach}), b, gap + swing + travel * (1 - impact->time));
  for (Manifold::Point& point : contact.manifold.slots) {
    point.on_a -= contact.approach;
    point.distance -= dot(contact.approach, contact.manifold.normal);
  }
  return contact;
}

}  // namespace

void find_contacts(std::span<const BodyState> bodies, int a, int b, const WorldSettings& settings,
                   std::vector<Contact>& found) {
  const float step_s = settings.step_s;
  const BodyState& one = bodies[a];
  const float gap = contact_gap_m + length(settings.gravity) * squared(step_s);
  const auto keep = [&](Contact contact, int shape_a, int shape_b) {
    contact.key = {a, b, shape_a, shape_b};
    if (contact.manifold.count > 0) found.push_back(contact);
  };
  for (int i = 0; i < count_of(one.parts); ++i) {
    const BodyState::Part& part = one.parts[i];
    if (b == the_floor) {
      const float within = gap + (one.turning_speed() + std::max(-one.velocity.y, 0.0f)) * step_s;
      if (part.bounds.min.y > *settings.floor_height + within) continue;
      keep({.manifold = floor_manifold(part.shape, *settings.floor_height, within)}, i, 0);
      continue;
    }
    const BodyState& other = bodies[b];
    const Aabb path = one.swept(part.bounds, step_s);
    const vec3 move = (one.velocity - other.velocity) * step_s;
    const float swing = (one.turning_speed() + other.turning_speed()) * step_s;
    for (int j = 0; j < count_of(other.parts); ++j) {
      if (!path.overlaps(other.swept(other.parts[j].bounds, step_s))) continue;
      keep(between(part.shape, other.parts[j].shape, move, swing, gap), i, j);
    }
  }
}

void inherit_grips(std::span<const Contact> last, std::span<Contact> contacts) {
  auto old = last.begin();
  for (Contact& contact : contacts) {
    while (old != last.end() && old->key < contact.key) ++old;
    if (old == last.end()) return;
    if (old->key != contact.key || dot(old->manifold.normal, contact.manifold.normal) < 0.9f) {
      continue;
    }
    contact.rolling_grip = old->rolling_grip;
    for (int i = 0; i < old->manifold.count; ++i) {
      const auto gap = [&](const Manifold::Point& point) {
        return length_squared(point.on_a - old->manifold.slots[i].on_a);
      };
      const auto points = contact.manifold.points();
      const auto nearest = std::ranges::min_element(points, {}, gap);
      if (gap(*nearest) > squared(same_place_m)) continue;
      Contact::Grip& grip = contact.grips[nearest - points.begin()];
      grip.push += old->grips[i].push;
      grip.friction += old->grips[i].friction;
    }
  }
}

}  // namespace elbowroom::physics
