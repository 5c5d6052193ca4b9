// A blurred copy of what a medium has prepared, for shadows and bleeding.
#include "common.glsl"

uniform sampler2D prepared;

const int TAPS = 14;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < TAPS; tap++) sum += read(prepared, uv + 2.1 * target_texel * disc_point(tap, TAPS));
    return sum / float(TAPS);
}
