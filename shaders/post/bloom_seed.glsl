// The picture's highlights, box-filtered to a fixed size so that bloom is the same at every resolution.
// Taken from each sample before edges are smoothed, which would dim a thin glow.
#include "accumulate.glsl"
#include "common.glsl"

uniform sampler2D lit;

// A soft threshold, with more gain for saturated colours, so that a glow blooms and a white sky does not.
// Alpha marks bright, distant sky: the source of the light shafts.
vec4 highlights(vec2 uv) {
    vec4 stored = read(lit, uv);
    vec3 light = unsqueeze(stored.rgb);
    float saturation = 1.0 - min(light.r, min(light.g, light.b)) / (peak(light) + 1e-4);
    return vec4(light * smoothstep(0.55, 2.2, peak(light)) * (0.6 + 1.6 * saturation), square(stored.a) * smoothstep(0.2, 1.2, dot(light, LUMA)));
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 sum = vec4(0.0);
    for (int y = 0; y < TAPS; y++)
        for (int x = 0; x < TAPS; x++) sum += highlights(uv + ((vec2(x, y) + 0.5) / float(TAPS) - 0.5) * target_texel);
    return accumulated(pixel, sum / float(TAPS * TAPS));
}
