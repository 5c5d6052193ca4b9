// How crowded with edges the sketch is around each texel: 0 for a few shapes, and 1 for foliage.
#include "common.glsl"

uniform sampler2D sketch;

const int TAPS = 8;

vec4 shade(ivec2 pixel, vec2 uv) {
    float edges = 0.0;
    for (int y = 0; y < TAPS; y++)
        for (int x = 0; x < TAPS; x++) {
            vec2 at = uv + 2.0 * ((vec2(x, y) + 0.5) / float(TAPS) - 0.5) * target_texel;
            vec2 change = abs(read(sketch, at + 0.07 * target_texel).xy - read(sketch, at - 0.07 * target_texel).xy);
            edges += saturate(max(7.0 * change.x, 25.0 * change.y));
        }
    return vec4(smoothstep(0.38, 0.75, edges / float(TAPS * TAPS)));
}
