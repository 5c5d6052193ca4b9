// The picture as limited-range BT.709 4:2:0, four samples to a texel.
// Luma rows come first. Each chroma row below them holds Cb on the left and Cr on the right.
#include "common.glsl"

uniform sampler2D delivered;

#if defined(CHROMA)
// Sited on the left column and between the rows, as H.264 assumes: a 1-2-1 filter across, from two taps.
float plane_sample(ivec2 texel, int index) {
    int half_width = int(target_size.x) / 2;
    bool red = texel.x >= half_width;
    vec2 size = vec2(textureSize(delivered, 0));
    vec2 site = vec2(2 * (4 * (red ? texel.x - half_width : texel.x) + index), 2.0 * (float(texel.y) - size.y) + 1.0);
    vec3 colour = 0.5 * (read(delivered, site / size).rgb + read(delivered, (site + vec2(1.0, 0.0)) / size).rgb);
    float luma = dot(colour, LUMA);
    return 128.0 + 112.0 * (red ? (colour.r - luma) / (1.0 - LUMA.r) : (colour.b - luma) / (1.0 - LUMA.b));
}
#else
float plane_sample(ivec2 texel, int index) {
    ivec2 pixel = ivec2(min(4 * texel.x + index, textureSize(delivered, 0).x - 1), texel.y);
    return 16.0 + 219.0 * dot(texelFetch(delivered, pixel, 0).rgb, LUMA);
}
#endif

vec4 shade(ivec2 pixel, vec2 uv) {
    return vec4(plane_sample(pixel, 0), plane_sample(pixel, 1), plane_sample(pixel, 2), plane_sample(pixel, 3)) / 255.0;
}
