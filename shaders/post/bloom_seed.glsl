// The picture's highlights, box-filtered to a fixed size so that bloom is the same at every resolution.
// Taken from each sample before edges are smoothed, which would dim a thin glow.
#include "accumulate.glsl"
#include "common.glsl"

uniform sampler2D lit;

// Boosted more the purer their colour, so that a glow bleeds and a white sky does not.
// Alpha is the bright, far air that shafts shine from.
vec4 highlights(vec2 uv) {
    vec4 stored = read(lit, uv);
    vec3 light = unsqueeze(stored.rgb);
    float purity = 1.0 - min(light.r, min(light.g, light.b)) / (peak(light) + 1e-4);
    return vec4(light * smoothstep(0.55, 2.2, peak(light)) * (0.6 + 1.6 * purity), square(stored.a) * smoothstep(0.2, 1.2, dot(light, LUMA)));
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 sum = vec4(0.0);
    for (int y = 0; y < TAPS; y++)
        for (int x = 0; x < TAPS; x++) sum += highlights(uv + ((vec2(x, y) + 0.5) / float(TAPS) - 0.5) * target_texel);
    return accumulated(pixel, sum / float(TAPS * TAPS));
}
