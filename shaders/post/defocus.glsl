// Depth of field, by scatter-as-gather: a tap counts only if its own circle of confusion reaches this pixel.
// A second pass, with FILL, gathers over the gaps between the first one's taps.
#include "common.glsl"

uniform sampler2D source;
uniform vec2 widest_blur; // in uv

#if defined(FILL)
const int TAPS = 6;
const float RADIUS = 0.42;
#else
const int TAPS = 11;
const float RADIUS = 1.0;
#endif

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 centre = read(source, uv);
    vec4 sum = vec4(unsqueeze(centre.rgb), 1.0);
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 offset = centre.a * disc_point(tap, TAPS);
        vec4 there = read(source, uv + RADIUS * widest_blur * offset);
        sum += vec4(unsqueeze(there.rgb), 1.0) * saturate(1.0 + 4.0 * (there.a - length(offset)));
    }
    return vec4(squeeze(sum.rgb / sum.a), centre.a);
}
