// Runs `shade` once a pixel, as a compute shader or as a fragment shader.

uniform ivec4 region; // x, y, width and height of the pixels to write
uniform vec2 target_size, target_texel;

vec4 shade(ivec2 pixel, vec2 uv);

vec4 shade_at(ivec2 pixel) { return shade(pixel, (vec2(pixel) + 0.5) * target_texel); }

#if defined(COMPUTE_STAGE)
layout(local_size_x = 16, local_size_y = 8) in;
layout(TARGET_FORMAT, binding = 0) writeonly uniform image2D target;

#if defined(ONLY_BODIES)
bool is_body(ivec2 pixel);
#endif

void main() {
    ivec2 offset = ivec2(gl_GlobalInvocationID.xy);
#if defined(ONLY_BODIES)
    if (!is_body(min(region.xy + offset, ivec2(target_size) - 1))) return;
#endif
    if (all(lessThan(offset, region.zw))) imageStore(target, region.xy + offset, shade_at(region.xy + offset));
}
#else
out vec4 result;

void main() { result = shade_at(ivec2(gl_FragCoord.xy)); }
#endif
