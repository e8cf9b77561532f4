

#include "cli/requested_pose.hpp"
#include "io/files.hpp"
#include "io/image_codec.hpp"
#include "render/headless_context.hpp"
#include "render/overlays.hpp"
#include "ui/window.hpp"

namespace elbowroom::cli {
namespace {

Result<glm::ivec2> parse_size(const std::string& text) {
  constexpr int largest = 8192;
  const glm::ivec2 size = parse_pair(text, "xX").value_or(glm::ivec2(0));
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest) {
    return fail("--size {}: expected WIDTHxHEIGHT, each from 1 to {}, as in 1280x720", text,
                largest);
  }
  return size;
}

Result<Image> draw(const Shot& shot) {
  const Result<GlContext> context = make_headless_context().or_else([](const Error& headless) {
    return ui::make_hidden_context().transform_error([&](const Error&) { return headless; });
  });
  if (!context) return fail(context);
  const auto renderer = Renderer::create(context->loader);
  if (!renderer) return fail(renderer);
  return (*renderer)->draw(shot).transform([&] { return (*renderer)->read(); });
}

}  // namespace

Result<Exit> render(const Arguments& arguments) {
  const std::filesystem::path output = to_path(arguments.output);
  if (auto safe = protect_inputs(output, arguments); !safe) return fail(safe);
  if (extension_of(output) != ".png") return fail_on(output, "the picture's name must end in .png");
  const Result<glm::ivec2> size = parse_size(arguments.size);
  if (!size) return fail(size);
  const auto requested = requested_pose(arguments, {.decode_textures = true});
  if (!requested) return fail(requested);
  const Stage& stage = requested->stage;
  const Frame& frame = requested->frame;

  Shot shot{.actor = stage.scene().actor,
            .pose = frame.model,
            .size = *size,
            .pixel_scale = std::max(ratio(size->y, 900), 0.7f)};
  shot.camera.look_from(arguments.view);
  shot.camera.frame(bounds_of(*shot.actor, frame.model), ratio(size->x, size->y));
  if (arguments.capsules) add_colliders(stage, frame, std::nullopt, shot.lines);
  if (arguments.skeleton || stage.character().meshes.empty()) {
    add_skeleton(stage.character(), frame.model, shot.lines_on_top);
  }
  const Result<> written = draw(shot).and_then(encode_png).and_then([&](const std::string& png) {
    return write_file(output, png);
  });
  if (!written) return fail(written);
  report_written(arguments);
  return Exit::Clean;
}

}  // namespace elbowroom::cli
