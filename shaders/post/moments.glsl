// The means of the sketch's lightness, squared lightness, accent and root of nearness over each texel.
#include "common.glsl"

uniform sampler2D sketch;

const int TAPS = 12;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 sum = vec4(0.0);
    for (int y = 0; y < TAPS; y++)
        for (int x = 0; x < TAPS; x++) {
            vec4 there = read(sketch, uv + ((vec2(x, y) + 0.5) / float(TAPS) - 0.5) * target_texel);
            sum += vec4(there.x, square(there.x), there.z, sqrt(there.y));
        }
    return sum / float(TAPS * TAPS);
}
