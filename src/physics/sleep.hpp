#pragma once

#include "physics/contact.hpp"

namespace elbowroom::physics {

/// Puts to sleep each island of touching bodies that have all been still for a while.
void send_to_sleep(std::span<BodyState> bodies, std::span<const Contact> contacts, float step_s);

void wake_island(std::span<BodyState> bodies, int island);

}  // namespace elbowroom::physics
