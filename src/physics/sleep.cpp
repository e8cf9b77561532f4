#include "physics/sleep.hpp"

#include <algorithm>
#include <numeric>

namespace elbowroom::physics {
namespace {

constexpr float still_speed = 0.01f;
constexpr float sleep_after_s = 0.5f;

/// Sets of bodies, each named by its lowest member.
class Islands {
 public:
  explicit Islands(size_t count) : parents_(count) { std::ranges::iota(parents_, 0); }

  int of(int body) {
    while (parents_[body] != body) body = parents_[body] = parents_[parents_[body]];
    return body;
  }
  void join(int a, int b) {
    a = of(a);
    b = of(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<int> parents_;
};

}  // namespace

void send_to_sleep(std::span<BodyState> bodies, std::span<const Contact> contacts, float step_s) {
  for (BodyState& body : bodies) {
    // The frames show a body that is being eased out of an overlap, which its velocity doesn't.
    const float drift = distance(body.centre, body.before.to_model(body.centre_local)) / step_s;
    const float speed = std::max(length(body.velocity), drift) + length(body.spin) * body.reach;
    body.still_s = speed < still_speed ? body.still_s + step_s : 0;
  }
  Islands islands(bodies.size());
  for (const Contact& contact : contacts) {
    if (contact.key.b == the_floor) continue;
    const BodyState& other = bodies[contact.key.b];
    if (other.motion == Motion::Dynamic) {
      islands.join(contact.key.a, contact.key.b);
    } else if (other.is_active()) {
      bodies[contact.key.a].still_s = 0;
    }
  }
  std::vector<bool> is_restless(bodies.size());
  for (int i = 0; i < count_of(bodies); ++i) {
    if (bodies[i].still_s < sleep_after_s) is_restless[islands.of(i)] = true;
  }
  for (int i = 0; i < count_of(bodies); ++i) {
    BodyState& body = bodies[i];
    if (body.motion != Motion::Dynamic || body.asleep || is_restless[islands.of(i)]) continue;
    body.asleep = true;
    body.island = islands.of(i);
    body.velocity = body.spin = vec3(0);
  }
}

void wake_island(std::span<BodyState> bodies, int island) {
  for (BodyState& body : bodies) {
    if (!body.asleep || body.island != island) continue;
    body.asleep = false;
    body.still_s = 0;
  }
}

}  // namespace elbowroom::physics
