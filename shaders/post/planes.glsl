// The picture as limited-range BT.709 4:2:0, four samples to a texel.
// Luma rows come first. The chroma rows below them interleave Cb and Cr, so that the two share their texture reads.
#include "common.glsl"

uniform sampler2D delivered;

#if defined(CHROMA)
// Sited on the left column and between the rows, as H.264 assumes: a 1-2-1 filter across, from two taps.
vec2 chroma(int column, int row) {
    vec2 size = vec2(textureSize(delivered, 0));
    vec2 site = vec2(2 * column, 2.0 * (float(row) - size.y) + 1.0);
    vec3 colour = 0.5 * (read(delivered, site / size).rgb + read(delivered, (site + vec2(1.0, 0.0)) / size).rgb);
    return 128.0 + 112.0 * (colour.br - dot(colour, LUMA)) / (1.0 - LUMA.br);
}

vec4 shade(ivec2 pixel, vec2 uv) { return vec4(chroma(2 * pixel.x, pixel.y), chroma(2 * pixel.x + 1, pixel.y)) / 255.0; }
#else
float luma(int column, int row) {
    return 16.0 + 219.0 * dot(texelFetch(delivered, ivec2(min(column, textureSize(delivered, 0).x - 1), row), 0).rgb, LUMA);
}

vec4 shade(ivec2 pixel, vec2 uv) {
    int first = 4 * pixel.x;
    return vec4(luma(first, pixel.y), luma(first + 1, pixel.y), luma(first + 2, pixel.y), luma(first + 3, pixel.y)) / 255.0;
}
#endif
