#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include <glad/glad.h>

#include "base/result.hpp"
#include "geometry/vector.hpp"

namespace elbowroom::gl {

enum class Kind : uint8_t { Buffer, VertexArray, Texture, Framebuffer, Renderbuffer, Program };

/// Owns one OpenGL object. Its context must be current when it is made and when it goes.
class Object {
 public:
  explicit Object(Kind kind);
  ~Object();
  Object(Object&& other) noexcept : kind_(other.kind_), id_(std::exchange(other.id_, 0)) {}
  Object& operator=(Object&& other) noexcept;

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  Kind kind_;
  GLuint id_ = 0;
};

class Program {
 public:
  /// Each stage is a shared prelude and then its own source.
  static Result<Program> link(std::string_view vertex_prelude, std::string_view vertex,
                              std::string_view fragment_prelude, std::string_view fragment);

  void use() const { glUseProgram(program_.id()); }
  void set(const char* name, int value) const { glUniform1i(find(name), value); }
  void set(const char* name, bool value) const { set(name, value ? 1 : 0); }
  void set(const char* name, float value) const { glUniform1f(find(name), value); }
  void set(const char* name, vec2 value) const { glUniform2fv(find(name), 1, &value.x); }
  void set(const char* name, vec3 value) const { glUniform3fv(find(name), 1, &value.x); }
  void set(const char* name, vec4 value) const { glUniform4fv(find(name), 1, &value.x); }
  void set(const char* name, const mat4& value) const {
    glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x);
  }

 private:
  [[nodiscard]] GLint find(const char* name) const {
    return glGetUniformLocation(program_.id(), name);
  }

  Object program_{Kind::Program};
};

template <class T>
void upload(GLenum target, const Object& buffer, std::span<const T> items, GLenum usage) {
  glBindBuffer(target, buffer.id());
  glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

/// Points a vertex attribute into the bound array buffer.
void attribute(GLuint location, GLint components, GLenum type, size_t stride, size_t offset);

void bind_texture(int unit, GLenum target, GLuint texture);

}  // namespace elbowroom::gl
