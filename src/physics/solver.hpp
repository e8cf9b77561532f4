#pragma once

#include "physics/contact.hpp"

namespace elbowroom::physics {

/// Moves the dynamic bodies that are awake through one step, and updates the contacts' grips.
void solve(std::span<BodyState> bodies, std::span<Contact> contacts, const WorldSettings& settings);

}  // namespace elbowroom::physics
