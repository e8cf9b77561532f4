#include <catch2/generators/catch_generators.hpp>

#include "document/keys/key_layer.hpp"
#include "geometry/rotation.hpp"
#include "rig/angles.hpp"
#include "support/checks.hpp"

namespace elbowroom::test {
namespace {

/// A key every ten frames.
Track turning(std::initializer_list<float> angles_deg, Easing easing) {
  Track track;
  for (const float angle : angles_deg) {
    track.keys.push_back({10 * count_of(track.keys), {from_euler({angle, 0, 0})}, easing});
  }
  return track;
}

float angle_at(const Track& track, double frame) {
  return glm::degrees(rotation_vector(track.at(frame).from.rotation).x);
}

}  // namespace

TEST_CASE("track: each easing, by value") {
  using enum Easing;
  const auto [easing, at_quarter] = GENERATE(table<Easing, float>({{Hold, 0},
                                                                   {Linear, 20},
                                                                   {Smooth, 12.5f},
                                                                   {EaseIn, 1.25f},
                                                                   {EaseOut, 46.25f},
                                                                   {EaseInOut, 5},
                                                                   {Overshoot, 65.39f},
                                                                   {Bounce, 37.81f},
                                                                   {Elastic, 74.59f}}));
  const Track track = turning({0, 80}, easing);
  CHECK(is_near(angle_at(track, 2.5), at_quarter, 0.01));
  CHECK(is_near(track.progress(0, 0.25f) * 80, at_quarter, 0.01));
  CHECK(track.at(-5).from == track.keys[0].value);
  CHECK(track.at(10 - 1e-9).from == track.keys[1].value);
  CHECK(track.at(50).from == track.keys[1].value);
}

TEST_CASE("track: rotations take the short way") {
  Track track = turning({170, -170}, Easing::Linear);

  if (GENERATE(false, true)) track.keys[1].value.rotation *= -1.0f;
  CHECK(is_near(track.at(5).from.rotation, from_euler({180, 0, 0}), 0.01f));
}

TEST_CASE("track: smooth flows through a key, rests where it turns back, and never overshoots") {
  const Track track = turning({0, 30, 90, 20, 20}, Easing::Smooth);
  const auto speed = [&](double frame) {
    return (angle_at(track, frame + 0.01) - angle_at(track, frame)) * 100;
  };
  CHECK(is_near(speed(9.99), 4, 0.05));
  CHECK(is_near(speed(10), 4, 0.05));
  CHECK(is_near(speed(20), 0, 0.05));
  for (int tenth = 0; tenth <= 400; ++tenth) REQUIRE(angle_at(track, tenth / 10.0) < 90.001f);
  CHECK(track.at(35).from == track.keys[3].value);
}

TEST_CASE("track: an unkeyed pose shows on its own frame only") {
  Track track = turning({0, 80}, Easing::Linear);
  track.unkeyed = {{5, {from_euler({-30, 0, 0})}}};
  CHECK(is_near(angle_at(track, 5), -30, 0.01));
  CHECK(is_near(angle_at(track, 6), 48, 0.01));
}

TEST_CASE("key layer: changing a copy leaves the original alone") {
  KeyLayer original;
  original.change(Channel::LookAt) = turning({0, 80}, Easing::Linear);
  KeyLayer copy = original;
  put_key(copy.change(Channel::LookAt).keys, {4});
  put_key(copy.change(channel_of(Joint::Head)).keys, {7});
  CHECK(original.keyed_frames() == std::vector{0, 10});
  CHECK(copy.keyed_frames() == std::vector{0, 4, 7, 10});
  CHECK(copy != original);
}

}  // namespace elbowroom::test
