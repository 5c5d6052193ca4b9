// Depth of field, by scatter-as-gather: a tap counts only if its own circle of confusion reaches this pixel.
#include "common.glsl"

uniform sampler2D picture;
uniform vec2 widest_blur; // in uv

const int TAPS = 9;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 centre = read(picture, uv);
    vec4 sum = vec4(unsqueeze(centre.rgb), 1.0);
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 offset = centre.a * disc_point(tap, TAPS);
        vec4 there = read(picture, uv + widest_blur * offset);
        sum += vec4(unsqueeze(there.rgb), 1.0) * saturate(1.0 + 4.0 * (there.a - length(offset)));
    }
    return vec4(squeeze(sum.rgb / sum.a), centre.a);
}
