// Geometric antialiasing from one sample per pixel, after Persson's GBAA (2011).
// The G-buffer stores where each triangle ends between pixel centres, which gives the true coverage.
#include "common.glsl"

uniform sampler2D lit, edges;

vec4 with_smooth_edges(ivec2 pixel, vec2 uv) {
#if defined(NO_EDGES)
    return texelFetch(lit, pixel, 0);
#else
    ivec2 last = ivec2(target_size) - 1;
    vec4 own = texelFetch(edges, pixel, 0);
    vec4 neighbours = vec4(
        texelFetch(edges, ivec2(max(pixel.x - 1, 0), pixel.y), 0).y,
        texelFetch(edges, ivec2(min(pixel.x + 1, last.x), pixel.y), 0).x,
        texelFetch(edges, ivec2(pixel.x, max(pixel.y - 1, 0)), 0).w,
        texelFetch(edges, ivec2(pixel.x, min(pixel.y + 1, last.y)), 0).z);
    // The fraction of this pixel beyond the edge, from its own triangle if that ends here, or else from the neighbour's.
    vec4 beyond = max(mix(sign(neighbours) * (0.5 - neighbours), own - 0.5, sign(own)), 0.0);
    return 0.5 * (read(lit, uv - 2.0 * beyond.xz * target_texel) + read(lit, uv + 2.0 * beyond.yw * target_texel));
#endif
}
