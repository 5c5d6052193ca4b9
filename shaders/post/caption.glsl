// Draws one caption, and the veil that gives it contrast, over the finished picture. Colours are sRGB, not linear.
#include "common.glsl"

uniform sampler2D behind, logo, cues; // `logo` and `cues` are described in engine/text/raster.py
uniform ivec2 corner; // of `logo` and `cues` in the frame
uniform vec3 words_colour, accent_colour, veil_colour;
uniform float veil_limit, veil_opacity, opacity, unlit, lighting_up, age, dimming;

const float EASE = 0.1; // the veil fades in over this range of grey around its limit, so that it leaves no contour

// A colour's approximate brightness. Of two estimates, it takes the one that errs toward more contrast.
float grey(vec3 colour) {
    return dot(veil_colour, LUMA) > veil_limit ? dot(colour, LUMA) : sqrt(dot(colour * colour, LUMA));
}

// The veil's opacity that moves a colour past the limit. It is 0 for a colour that is already well past it.
float veil_needed(vec3 colour) {
#if defined(SOLID)
    return 1.0;
#else
    float limit = dimming * veil_limit, depth = dimming * grey(veil_colour) - limit;
    float short_by = sign(depth) * (limit - grey(colour)), ease = min(EASE, 0.9 * abs(depth)) + 1e-4;
    float move = short_by > ease ? short_by : square(max(short_by + ease, 0.0)) / (4.0 * ease);
    return saturate(move / max(short_by + abs(depth), 1e-3));
#endif
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 colour = texelFetch(behind, pixel, 0).rgb;
    vec4 cue = texelFetch(cues, pixel - corner, 0);
    float veil = veil_opacity * cue.x * veil_needed(colour);
    // The veil covers the picture's dither, so it adds its own.
    colour = mix(colour, dimming * veil_colour + (cell_noise(pixel).x - 0.5) / 255.0, veil);
    float lit = smoothstep(0.0, lighting_up, age - cue.y);
    vec4 ink = texelFetch(logo, pixel - corner, 0) + cue.z * vec4(words_colour, 1.0) + cue.w * vec4(accent_colour, 1.0);
    ink *= opacity * mix(unlit, 1.0, lit);
    return vec4(colour * (1.0 - ink.a) + dimming * ink.rgb, 1.0);
}
