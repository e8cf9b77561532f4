#pragma once

#include <memory>

#include "render/renderer.hpp"

namespace elbowroom {

/// An OpenGL context that is current on this thread for as long as the value lives.
struct GlContext {
  std::shared_ptr<void> owner;
  GlLoader loader;
};

/// A context with no window and no display, through EGL. Only Linux has one.
Result<GlContext> make_headless_context();

}  // namespace elbowroom
