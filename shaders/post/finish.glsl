// From linear light to 8-bit sRGB: lens warp, defocus, bloom, vignette, tone mapping and a static dither.
#include "edges.glsl"
#include "lead_oval.glsl"
#include "warp.glsl"

uniform sampler2D picture, defocused, glare;
uniform float exposure, aperture, toe, lead_vignette, gloom;

const float KNEE = 0.62;
const float SHADOW_FLOOR = 0.004;

// Linear up to the knee, so palette colours are exact, with a Reinhard shoulder above. Very bright light desaturates.
vec3 tone_map(vec3 light) {
    light += 0.03 * max(peak(light) - 1.5, 0.0) + 0.18 * max(dot(light, LUMA) - 0.9, 0.0);
    vec3 over = max(light - KNEE, 0.0);
    return min(light, KNEE) + over / (1.0 + over / (1.0 - KNEE));
}

// Takes up to `toe` of grey out, and none below the floor, so that a night interior keeps its detail.
vec3 deepen_blacks(vec3 light) {
    float grey = max(min(light.r, min(light.g, light.b)) - SHADOW_FLOOR, 0.0);
    return light - 0.9 * toe * grey / (toe + grey + 1e-6);
}

// Turns dim light to a cold grey. What is bright, and what is near the lead, keeps more of its colour.
vec3 drain_colour(vec3 light, vec2 uv) {
    float near_lead = 1.0 - smoothstep(0.3, 1.1, length((uv - lead_oval.xy) * lead_oval.zw));
    float kept = max(smoothstep(0.7, 2.0, peak(light)), 0.6 * near_lead);
    return mix(light, dot(light, LUMA) * vec3(0.62, 0.82, 1.1), 0.85 * gloom * (1.0 - kept));
}

// WCAG counts a colour as saturated red when red is 0.8 of its sum, and small changes to it as flashes.
// This keeps red below that share by scaling green and blue together, which preserves the hue.
vec3 limit_saturated_red(vec3 colour) {
    vec2 rest = colour.gb + 0.02 * colour.r;
    return vec3(colour.r, colour.gb + rest * max(0.3 * colour.r - colour.g - colour.b, 0.0) / (rest.x + rest.y + 1e-6));
}

// The sRGB curve, which is how players show BT.709 video on a desk or a phone.
// The power function is a fitted rational in the square root: within 0.11 of an 8-bit level, and cheaper in software.
vec3 encode_srgb(vec3 linear) {
    vec3 root = sqrt(max(linear, 0.0));
    vec3 curve = (((-0.23485 * root + 3.57563) * root + 1.43381) * root - 0.04197) / (3.73334 * root + 1.0);
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// An ordered dither from the R2 low-discrepancy sequence (Roberts 2018): 1 / p and 1 / p^2 for the plastic number p.
float dither(ivec2 pixel) { return fract(dot(vec2(pixel), vec2(0.7548777, 0.5698403))) - 0.5; }

vec4 shade(ivec2 pixel, vec2 uv) {
    float corner = cornerness(uv);
#if defined(RESOLVED)
    uv = warped(uv);
    vec4 sharp = read(picture, uv);
#else
    vec4 sharp = with_smooth_edges(pixel, uv);
#endif
#if defined(DEFOCUS)
    sharp.rgb = mix(sharp.rgb, read(defocused, uv).rgb, smoothstep(0.12, 0.5, sharp.a * aperture));
#endif
    vec3 light = unsqueeze(sharp.rgb);
#if defined(GLARE)
    float vignette = 1.08 - 0.42 * corner + lead_vignette * (0.25 - smoothstep(0.1, 0.75, length((uv - lead_oval.xy) * vec2(1.0, 0.6))));
    vec3 colour = limit_saturated_red(tone_map(deepen_blacks(drain_colour(light, uv) + read(glare, uv).rgb) * vignette * exposure));
#else
    vec3 colour = tone_map(light * exposure);
#endif
    return vec4(encode_srgb(colour) + dither(pixel) / 255.0, 1.0);
}
