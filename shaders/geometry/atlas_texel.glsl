// Repacks the G-buffer's outputs into the 8-bit atlas that impostor.glsl reads. `edge_nearness` is unchanged.
uniform float atlas_glow, atlas_distance, half_tile_depth;

void pack_for_atlas() {
    vec3 facing = normal_and_glow.xyz * mat3(camera_right, camera_up, camera_forward);
    float material = albedo_and_line.r > 0.5 ? 0.0 : albedo_and_line.g > 0.5 ? 0.5 : 1.0;
    albedo_and_line = vec4(1.0, material, sqrt(normal_and_glow.w / atlas_glow), albedo_and_line.a);
    normal_and_glow = 0.5 + 0.5 * vec4(facing, (depth - atlas_distance) / half_tile_depth);
}
