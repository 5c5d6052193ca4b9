// Averages this sample into the ones before it.
#include "edges.glsl"

uniform sampler2D earlier;
uniform float sample_share;

vec4 shade(ivec2 pixel, vec2 uv) {
#if defined(ACCUMULATE)
    return mix(texelFetch(earlier, pixel, 0), with_smooth_edges(pixel, uv), sample_share);
#else
    return with_smooth_edges(pixel, uv);
#endif
}
