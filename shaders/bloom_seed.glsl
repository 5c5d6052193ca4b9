// The picture's highlights, box-filtered to a fixed size so that bloom is the same at every resolution.
#include "common.glsl"

uniform sampler2D picture;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 sum = vec3(0.0);
    for (int y = 0; y < TAPS; y++)
        for (int x = 0; x < TAPS; x++) sum += read(picture, uv + ((vec2(x, y) + 0.5) / float(TAPS) - 0.5) * target_texel).rgb;
    vec3 light = unsqueeze(sum / float(TAPS * TAPS));
    return vec4(light * smoothstep(0.1, 1.6, peak(light)), 1.0);
}
