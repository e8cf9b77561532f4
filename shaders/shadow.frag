in vec2 v_uv;

uniform sampler2D opacity_texture;
uniform vec4 opacity_channels;

void main() {
  if (opacity_channels != vec4(0.0) && dot(texture(opacity_texture, v_uv), opacity_channels) < 0.5) {
    discard;
  }
}
