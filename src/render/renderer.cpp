#include "render/renderer.hpp"

#include <cstddef>

#include <glm/gtc/matrix_transform.hpp>

#include "render/framing.hpp"
#include "render/gpu_props.hpp"
#include "render/overlays.hpp"
#include "render/render_target.hpp"

namespace elbowroom {

namespace embedded {
std::string_view backdrop_frag();
std::string_view backdrop_vert();
std::string_view character_frag();
std::string_view character_vert();
std::string_view lighting_glsl();
std::string_view line_frag();
std::string_view line_vert();
std::string_view shadow_frag();
std::string_view skinning_glsl();
std::string_view veil_frag();
}  // namespace embedded

namespace {

struct Programs {
  gl::Program character, shadow, veil, backdrop, line;
};

Result<Programs> link_programs() {
  using namespace embedded;
  std::array linked{
      gl::Program::link(skinning_glsl(), character_vert(), lighting_glsl(), character_frag()),
      gl::Program::link(skinning_glsl(), character_vert(), "", shadow_frag()),
      gl::Program::link(skinning_glsl(), character_vert(), lighting_glsl(), veil_frag()),
      gl::Program::link("", backdrop_vert(), lighting_glsl(), backdrop_frag()),
      gl::Program::link("", line_vert(), "", line_frag())};
  for (const Result<gl::Program>& program : linked) {
    if (!program) return fail(program);
    program->use();
    program->set("colour_texture", int{ColourUnit});
    program->set("normal_texture", int{NormalUnit});
    program->set("opacity_texture", int{OpacityUnit});
    program->set("shadow_map", int{ShadowUnit});
    program->set("palette", int{PaletteUnit});
  }
  return Programs{std::move(*linked[0]), std::move(*linked[1]), std::move(*linked[2]),
                  std::move(*linked[3]), std::move(*linked[4])};
}

/// Twice a power of ten of metres, so that the grid tells the size: 20 cm for a person.
float grid_cell(float height_m) {
  return 2 * std::pow(10.0f, std::round(std::log10(height_m / 17.5f)));
}

/// What the passes of one picture share.
struct Setup {
  mat4 view_projection;
  vec3 eye;
  vec3 to_sun;
  mat4 to_shadow;
  Aabb bounds;    ///< The character's.
  Aabb shadowed;  ///< With the props near it. Those further off would blur every shadow.
};

Setup set_up(const Shot& shot) {
  Setup setup{.view_projection = shot.camera.view_projection(ratio(shot.size.x, shot.size.y)),
              .eye = shot.camera.eye(),
              .bounds = bounds_of(*shot.actor, shot.pose)};
  // The sun keeps to the viewer's left, so that no side of the character is ever in the dark.
  setup.to_sun =
      angleAxis(glm::radians(shot.camera.yaw_deg), y_axis) * normalize(vec3(-0.5f, 0.85f, 0.6f));
  setup.shadowed =
      with_props_near(setup.bounds, shot.props, 1.5f * shot.actor->character.humanoid.height_m);
  const float reach = 0.65f * length(setup.shadowed.size());
  const vec3 centre = setup.shadowed.centre();
  setup.to_shadow = glm::ortho(-reach, reach, -reach, reach, -reach, reach) *
                    lookAt(centre, centre - setup.to_sun * reach, y_axis);
  return setup;
}

class GlPicture final : public Picture {
 public:
  explicit GlPicture(gl::Object texture) : texture_(std::move(texture)) {}
  [[nodiscard]] unsigned texture() const override { return texture_.id(); }

 private:
  gl::Object texture_;
};

class GlRenderer final : public Renderer {
 public:
  explicit GlRenderer(Programs programs) : programs_(std::move(programs)) {
    glBindVertexArray(line_array_.id());
    glBindBuffer(GL_ARRAY_BUFFER, line_buffer_.id());
    gl::attribute(0, 3, GL_FLOAT, sizeof(Line), offsetof(Line, from));
    gl::attribute(1, 3, GL_FLOAT, sizeof(Line), offsetof(Line, to));
    gl::attribute(2, 4, GL_FLOAT, sizeof(Line), offsetof(Line, colour));
    gl::attribute(3, 1, GL_FLOAT, sizeof(Line), offsetof(Line, width));
    for (GLuint location = 0; location < 4; ++location) glVertexAttribDivisor(location, 1);
  }

  Result<> draw(const Shot& shot) override {
    Result<> drawn = draw_into(target_, shot);
    // Not after a picture aside, which would upload the viewport's props again and again.
    props_.drop_unused();
    return drawn;
  }
  [[nodiscard]] unsigned texture() const override { return target_.texture(); }
  [[nodiscard]] Image read() const override { return target_.read(); }

  Result<std::unique_ptr<Picture>> draw_aside(const Shot& shot) override {
    if (auto drawn = draw_into(aside_, shot); !drawn) return fail(drawn);
    return std::make_unique<GlPicture>(aside_.copy());
  }

 private:
  Result<> draw_into(RenderTarget& target, const Shot& shot) {
    if (shot.actor != actor_) {
      character_ = std::make_unique<GpuModel>(shot.actor->character);
      actor_ = shot.actor;
    }
    const Setup setup = set_up(shot);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    character_->set_pose(shot.pose, actor_->character.inverse_rest);
    props_.set(shot.props);
    draw_shadow(setup);

    if (auto begun = target.begin(shot.size); !begun) return begun;
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    gl::bind_texture(ShadowUnit, GL_TEXTURE_2D, shadow_.texture());
    draw_character(setup);
    draw_backdrop(shot, setup);

    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    for (const Veil& veil : shot.veils) draw_veil(veil, setup);
    draw_lines(shot, setup);

    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    target.resolve();
    return {};
  }

  static void use(const gl::Program& program, const Setup& setup) {
    program.use();
    program.set("view_projection", setup.view_projection);
    program.set("to_shadow", setup.to_shadow);
    program.set("eye", setup.eye);
  }

  void draw_shadow(const Setup& setup) {
    gl::bind_texture(ShadowUnit, GL_TEXTURE_2D, 0);
    shadow_.begin();
    programs_.shadow.use();
    programs_.shadow.set("view_projection", setup.to_shadow);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(2.5f, 4);
    character_->draw(programs_.shadow);
    // A large prop reaches past the map towards the sun, and must still cast its whole shadow.
    glEnable(GL_DEPTH_CLAMP);
    props_.draw(programs_.shadow);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_POLYGON_OFFSET_FILL);
  }

  void draw_character(const Setup& setup) {
    use(programs_.character, setup);
    programs_.character.set("to_sun", setup.to_sun);
    programs_.character.set("shadow_bias", 0.004f * length(setup.shadowed.size()));
    // Turning opacity into coverage draws layers of hair correctly in any order.
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    character_->draw(programs_.character);
    props_.draw(programs_.character);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
  }

  void draw_backdrop(const Shot& shot, const Setup& setup) {
    const float height_m = shot.actor->character.humanoid.height_m;
    const gl::Program& program = programs_.backdrop;
    use(program, setup);
    program.set("from_screen", mat4(inverse(glm::dmat4(setup.view_projection))));
    program.set("centre", flattened(setup.bounds.centre(), y_axis));
    program.set("size", height_m);
    program.set("cell", shot.show_grid ? grid_cell(height_m) : 0.0f);
    glBindVertexArray(empty_array_.id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }

  void draw_veil(const Veil& veil, const Setup& setup) {
    use(programs_.veil, setup);
    character_->set_pose(veil.pose, actor_->character.inverse_rest);
    glEnable(GL_CULL_FACE);
    for (const bool hidden : {true, false}) {
      glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
      programs_.veil.set("tint", veil.tint * vec4(1, 1, 1, hidden ? veil.hidden_opacity : 1));
      character_->draw_veil(programs_.veil, veil.heat);
    }
    glDisable(GL_CULL_FACE);
  }

  void draw_lines(const Shot& shot, const Setup& setup) {
    const gl::Program& program = programs_.line;
    use(program, setup);
    program.set("viewport", vec2(shot.size));
    program.set("pixel_scale", shot.pixel_scale);
    glBindVertexArray(line_array_.id());
    const auto draw_all = [&](const std::vector<Line>& lines, GLenum depth_test, float opacity) {
      if (lines.empty()) return;
      gl::upload<Line>(GL_ARRAY_BUFFER, line_buffer_, lines, GL_STREAM_DRAW);
      glDepthFunc(depth_test);
      program.set("opacity", opacity);
      glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_of(lines));
    };
    draw_all(shot.lines, GL_GREATER, 0.35f);
    draw_all(shot.lines, GL_LEQUAL, 1);
    draw_all(shot.lines_on_top, GL_ALWAYS, 1);
  }

  Programs programs_;
  RenderTarget target_;
  RenderTarget aside_;
  ShadowMap shadow_;
  gl::Object empty_array_{gl::Kind::VertexArray};
  gl::Object line_array_{gl::Kind::VertexArray};
  gl::Object line_buffer_{gl::Kind::Buffer};
  std::shared_ptr<const Actor> actor_;
  std::unique_ptr<GpuModel> character_;
  GpuProps props_;
};

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create(GlLoader loader) {
  if (gladLoadGLLoader(loader) == 0 || GLAD_GL_VERSION_3_3 == 0) {
    return fail("the graphics driver does not offer OpenGL 3.3");
  }
  Result<Programs> programs = link_programs();
  if (!programs) return fail(programs);
  return std::make_unique<GlRenderer>(std::move(*programs));
}

}  // namespace elbowroom
