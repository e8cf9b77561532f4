#include "render/camera.hpp"

#include <algorithm>

#include <glm/gtc/matrix_transform.hpp>

namespace elbowroom {
namespace {

/// The tangent of half the vertical field of view: a 45 mm lens, which distorts a figure little.
constexpr float half_height = 0.27f;

}  // namespace

quat Camera::rotation() const {
  return angleAxis(glm::radians(yaw_deg), y_axis) * angleAxis(glm::radians(-pitch_deg), x_axis);
}

vec3 Camera::eye() const { return target + rotation() * z_axis * distance; }

mat4 Camera::view_projection(float aspect) const {
  const mat4 view = translate(mat4_cast(conjugate(rotation())), -eye());
  if (!orthographic) {
    return glm::perspective(2 * std::atan(half_height), aspect, distance / 40, distance * 100) *
           view;
  }
  const float top = half_height * distance;
  return glm::ortho(-top * aspect, top * aspect, -top, top, -distance * 10, distance * 20) * view;
}

void Camera::orbit(vec2 degrees) {
  yaw_deg = std::remainder(yaw_deg - degrees.x, 360.0f);
  pitch_deg = std::clamp(pitch_deg + degrees.y, -90.0f, 90.0f);
  orthographic = false;
}

void Camera::pan(vec2 shares) {
  target += rotation() * vec3(-shares.x, shares.y, 0) * (2 * half_height * distance);
}

void Camera::zoom(float factor, float subject_size) {
  distance = std::clamp(distance * factor, subject_size / 20, subject_size * 50);
}

void Camera::look_from(ViewDirection direction) {
  constexpr std::array<vec2, 5> yaw_and_pitch{{{28, 9}, {0, 0}, {90, 0}, {0, 90}, {180, 0}}};
  const vec2 angles = yaw_and_pitch[static_cast<size_t>(direction)];
  yaw_deg = angles.x;
  pitch_deg = angles.y;
  orthographic = direction != ViewDirection::ThreeQuarter;
}

void Camera::frame(const Aabb& bounds, float aspect) {
  if (bounds.empty()) return;
  target = bounds.centre();
  const mat3 axes = mat3_cast(rotation());
  const vec3 half = bounds.size() / 2.0f;
  const vec3 seen(dot(abs(axes[0]), half), dot(abs(axes[1]), half), dot(abs(axes[2]), half));
  distance = std::max({1.05f * seen.y, seen.x / aspect, 1e-6f}) / half_height + 0.4f * seen.z;
}

Projection::Projection(const Camera& camera, vec2 corner, vec2 size)
    : camera_(camera),
      matrix_(camera.view_projection(size.x / size.y)),
      corner_(corner),
      size_(size) {}

std::optional<vec2> Projection::to_pixel(vec3 point) const {
  const vec4 clip = matrix_ * vec4(point, 1);
  if (clip.z < -clip.w) return std::nullopt;
  return corner_ + (vec2(clip.x, -clip.y) / clip.w + 1.0f) * size_ / 2.0f;
}

Ray Projection::ray_through(vec2 pixel) const {
  const vec2 offset = (pixel - corner_ - size_ / 2.0f) * (2 * half_height / size_.y);
  const vec3 aside = camera_.rotation() * vec3(offset.x, -offset.y, 0);
  const vec3 forward = camera_.rotation() * -z_axis;
  if (!camera_.orthographic) return {camera_.eye(), normalize(forward + aside)};
  return {camera_.eye() + (aside - 10.0f * forward) * camera_.distance, forward};
}

float Projection::metres_per_pixel(vec3 point) const {
  const float depth = camera_.orthographic ? camera_.distance : (matrix_ * vec4(point, 1)).w;
  return 2 * half_height * depth / size_.y;
}

vec3 Projection::towards_eye(vec3 point) const {
  const vec3 backwards = camera_.rotation() * z_axis;
  return camera_.orthographic ? backwards : direction_or(camera_.eye() - point, backwards);
}

}  // namespace elbowroom
