#pragma once

#include "rig/builtin/anatomy.hpp"
#include "rig/builtin/figure.hpp"

namespace elbowroom::builtin {

/// The neck, head, face, hair and cap.
void add_head(const Anatomy& body, Figure& figure);

/// The bare arms from inside the sleeves, the wristbands and the hands.
void add_arms(const Anatomy& body, Figure& figure);

/// The shirt, the trousers and any robe, which give the trunk and legs their shape.
void add_clothes(const Anatomy& body, Figure& figure);

void add_shoes(const Anatomy& body, Figure& figure);

}  // namespace elbowroom::builtin
