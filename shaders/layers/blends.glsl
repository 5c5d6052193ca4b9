// Blend modes, for compositing a layer over `lit`, which holds squeezed light and, in alpha, the defocus.
#include "common.glsl"

uniform sampler2D lit;

// These take square roots of light, from 0 to 1, so that middle grey is neutral. Soft light is Pegtop's formula.
vec3 overlay_tones(vec3 under, vec3 over) {
    return mix(2.0 * under * over, 1.0 - 2.0 * (1.0 - under) * (1.0 - over), step(0.5, under));
}

vec3 soft_light_tones(vec3 under, vec3 over) { return under * (under + 2.0 * over * (1.0 - under)); }

vec3 blended_light(vec3 under, vec3 over) {
    vec3 low = sqrt(min(under, 1.0)), high = sqrt(min(over, 1.0)), beyond_white = max(under - 1.0, 0.0);
#if defined(BLEND_ADD)
    return under + over;
#elif defined(BLEND_MULTIPLY)
    return under * min(over, 1.0);
#elif defined(BLEND_SCREEN)
    vec3 tones = low + high - low * high;
    beyond_white = max(beyond_white, over - 1.0);
#elif defined(BLEND_OVERLAY)
    vec3 tones = overlay_tones(low, high);
#else
    vec3 tones = soft_light_tones(low, high);
#endif
#if !defined(BLEND_ADD) && !defined(BLEND_MULTIPLY)
    return tones * tones + beyond_white;
#endif
}

// `layer` is light and coverage. Normal and luma-key blends mix in squeezed light, and set the defocus to 0.
vec4 laid_over(ivec2 pixel, vec4 layer) {
    vec4 under = texelFetch(lit, pixel, 0);
#if defined(BLEND_LUMA_KEY)
    layer.a *= smoothstep(0.1, 0.5, sqrt(dot(layer.rgb, LUMA)));
#endif
#if defined(BLEND_NORMAL) || defined(BLEND_LUMA_KEY)
    return mix(under, vec4(squeeze(layer.rgb), 0.0), layer.a);
#else
    vec3 light = unsqueeze(under.rgb);
    return vec4(squeeze(mix(light, blended_light(light, layer.rgb), layer.a)), under.a);
#endif
}
