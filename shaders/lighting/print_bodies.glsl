// The lighting pass of printed worlds: flat colour, halftoned shadows and ink outlines.
#include "body_pixel.glsl"
#include "ink.glsl"

uniform vec3 horizon_colour, ridge_colour;
uniform float glow_albedo;

vec4 shade(ivec2 pixel, vec2 uv) {
    BodyPixel body = body_pixel(pixel, uv);
    vec3 normal = body.normal;
    float light = saturate(0.25 + dot(normal, fill_direction)) + 1.2 * body.lit * saturate(dot(normal, key_direction));
    float tone = 0.85 * (1.0 - posterised(saturate(light)));
    float clear = transmittance(length(body.position), altitude(body.position));
    vec3 albedo = body.albedo;
#if defined(FILL_HOLLOW)
    // Pale lines on nearly solid ink.
    vec3 colour = mix(mix(ink_colour, albedo, 0.14 * (1.0 - tone)), sqrt(albedo), 0.85 * body.line);
#else
    // Far bodies are smaller than the halftone's marks, so they get its mean tone.
    float shaded = mix(fill(tone, uv), tone, smoothstep(1.3, 2.2, body.depth / max(focus_distance, 70.0)));
    vec3 colour = mix(albedo, 0.25 * albedo * ridge_colour + 0.6 * ink_colour, 0.3 * tone + 0.7 * shaded);
    colour = mix(colour, ink_colour, body.line);
#endif
    if (peak(albedo) < glow_albedo + 1e-3) colour = glow_colour * (0.7 + 0.3 * saturate(body.glow)); // a glowing face
    return vec4(squeeze(mix(horizon_colour, colour, clear)), 0.0);
}
