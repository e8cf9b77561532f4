// The sky and the endless ground, with its grid and the shadows.
in vec2 v_screen;

uniform mat4 from_screen;
uniform vec3 centre;  // On the ground, under the character.
uniform float size;   // The character's height.
uniform float cell;   // The grid's; zero hides it.

out vec4 fragment;

vec3 unproject(float depth) {
  vec4 point = from_screen * vec4(v_screen, depth, 1.0);
  return point.xyz / point.w;
}

float grid_lines(vec2 cells) {
  vec2 per_pixel = max(fwidth(cells), 1e-6);
  vec2 line = 1.0 - min(abs(fract(cells - 0.5) - 0.5) / per_pixel, 1.0);
  return max(line.x, line.y) * (1.0 - smoothstep(0.05, 0.35, max(per_pixel.x, per_pixel.y)));
}

void main() {
  vec3 colour = mix(vec3(0.185, 0.205, 0.245), vec3(0.115, 0.128, 0.160),
                    smoothstep(0.0, 1.5, length(v_screen - vec2(0.0, -0.1))));
  vec3 origin = unproject(-1.0);
  vec3 direction = normalize(unproject(0.9) - origin);
  bool level = abs(direction.y) < 1e-4;
  float distance_to_ground = level ? -1.0 : (centre.y - origin.y) / direction.y;
  vec3 ground = origin + direction * distance_to_ground;
  float cell_size = max(cell, 1e-6);
  float lines = 0.045 * grid_lines(ground.xz / cell_size) +
                0.075 * grid_lines(ground.xz / (cell_size * 5.0));
  float height_pixels = abs(origin.y - centre.y) / max(fwidth(origin.y), 1e-12);

  if (distance_to_ground > 0.0) {
    float nearness = 1.0 - smoothstep(0.3, 3.2, distance(ground, centre) / size);
    colour += nearness * (0.055 + (cell > 0.0 ? lines : 0.0));
    colour *= mix(0.66, 1.0, sunlight(ground, 0.003));
  } else if (level && cell > 0.0) {
    // Seen exactly from the side, the ground is a line.
    colour += 0.16 * max(1.0 - height_pixels, 0.0);
  }
  float dither = fract(sin(dot(gl_FragCoord.xy, vec2(12.99, 78.23))) * 43758.5) - 0.5;
  fragment = vec4(colour + dither / 255.0, 1.0);
}
