layout(location = 10) in float heat;

uniform mat4 view_projection;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec4 v_colour;
out float v_heat;

// Later passes test against the depth that the first one wrote.
invariant gl_Position;

void main() {
  mat4 skin = skin_matrix();
  v_position = (skin * vec4(position, 1.0)).xyz;
  v_normal = mat3(skin) * normal;
  if (influence_count == 0) {
    // A prop is turned after it is stretched, and its normals are stretched the other way.
    vec3 scale = vec3(length(skin[0].xyz), length(skin[1].xyz), length(skin[2].xyz));
    v_normal = normalize(mat3(skin) * (normal / (scale * scale)));
  }
  v_uv = uv;
  v_colour = colour;
  v_heat = heat;
  gl_Position = view_projection * vec4(v_position, 1.0);
}
