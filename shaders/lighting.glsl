// Put before each fragment shader.
uniform sampler2DShadow shadow_map;
uniform mat4 to_shadow;
uniform vec3 eye;

// 1 in full light and 0 in full shadow. `spread` is the blur's radius as a share of the map.
float sunlight(vec3 position, float spread) {
  vec3 at = (to_shadow * vec4(position, 1.0)).xyz * 0.5 + 0.5;
  if (any(greaterThan(abs(at.xy - 0.5), vec2(0.5)))) return 1.0;
  float sum = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      sum += texture(shadow_map, vec3(at.xy + vec2(x, y) * spread, min(at.z, 1.0)));
    }
  }
  return sum / 9.0;
}

vec3 to_display(vec3 linear) {
  // Highlights roll off instead of clipping.
  vec3 excess = max(linear - 0.7, 0.0);
  return pow(linear - excess + 0.3 * excess / (0.3 + excess), vec3(1.0 / 2.2));
}
