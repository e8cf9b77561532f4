// Core OpenGL has no wide lines, so each one is an instance of a strip of two triangles.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 colour;
layout(location = 3) in float width;

uniform mat4 view_projection;
uniform vec2 viewport;
uniform float pixel_scale;
uniform float opacity;

out vec4 v_colour;

void main() {
  vec4 a = view_projection * vec4(from, 1.0);
  vec4 b = view_projection * vec4(to, 1.0);
  vec2 along = (b.xy / b.w - a.xy / a.w) * viewport;
  vec2 aside = vec2(-along.y, along.x) / max(length(along), 1e-6);
  gl_Position = gl_VertexID < 2 ? a : b;
  gl_Position.xy +=
      aside * (gl_VertexID % 2 == 0 ? 1.0 : -1.0) * width * pixel_scale / viewport * gl_Position.w;
  v_colour = vec4(colour.rgb, colour.a * opacity);
}
