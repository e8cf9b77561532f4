#pragma once

#include "base/language.hpp"

namespace elbowroom::ui {

/// The first of the user's languages that there is a table for, or else English.
Language system_language();

}  // namespace elbowroom::ui
