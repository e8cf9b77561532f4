in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_colour;
in float v_heat;

uniform vec4 base_colour;
uniform float roughness;
uniform sampler2D colour_texture;
uniform sampler2D normal_texture;
uniform sampler2D opacity_texture;
uniform bool has_colour_texture;
uniform bool has_normal_texture;
uniform vec4 opacity_channels;  // Picks alpha or brightness; zero with no opacity texture.
uniform vec3 to_sun;
uniform float shadow_bias;

out vec4 fragment;

// The tangent frame comes from how position and UV change across the pixel.
vec3 mapped_normal(vec3 normal) {
  vec3 across_y = cross(dFdy(v_position), normal);
  vec3 across_x = cross(normal, dFdx(v_position));
  vec3 tangent = across_y * dFdx(v_uv.x) + across_x * dFdy(v_uv.x);
  vec3 bitangent = -(across_y * dFdx(v_uv.y) + across_x * dFdy(v_uv.y));
  float size = sqrt(max(dot(tangent, tangent), dot(bitangent, bitangent)));
  vec3 bump = texture(normal_texture, v_uv).xyz * 2.0 - 1.0;
  if (size < 1e-20) return normal;
  return normalize((tangent * bump.x + bitangent * bump.y) / size + normal * max(bump.z, 0.1));
}

void main() {
  vec4 albedo = base_colour * v_colour;
  if (has_colour_texture) albedo.rgb *= texture(colour_texture, v_uv).rgb;
  if (opacity_channels != vec4(0.0)) {
    albedo.a = base_colour.a * dot(texture(opacity_texture, v_uv), opacity_channels);
  }

  vec3 smooth_normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
  vec3 normal = has_normal_texture ? mapped_normal(smooth_normal) : smooth_normal;
  vec3 to_eye = normalize(eye - v_position);
  float sun = sunlight(v_position + smooth_normal * shadow_bias, 0.0016);
  float facing = max(dot(normal, to_eye), 0.0);

  vec3 light = mix(vec3(0.13, 0.12, 0.12), vec3(0.30, 0.33, 0.38), normal.y * 0.5 + 0.5);
  light += vec3(0.80, 0.75, 0.68) * max(dot(normal, to_sun), 0.0) * mix(0.15, 1.0, sun);
  light += 0.26 * facing;
  float shine = pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), mix(90.0, 10.0, roughness));
  vec3 colour = albedo.rgb * light + shine * sun * mix(0.25, 0.02, roughness) +
                vec3(0.05, 0.06, 0.08) * pow(1.0 - facing, 3.0);
  fragment = vec4(to_display(colour), albedo.a);
}
