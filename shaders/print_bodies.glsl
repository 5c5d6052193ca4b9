// Bodies as flat colour, shaded with the identity's fill and drawn round in ink.
#include "body_pixel.glsl"
#include "ink.glsl"

uniform vec3 horizon_colour, sky_colour;

vec4 shade(ivec2 pixel, vec2 uv) {
    BodyPixel body = body_pixel(pixel, uv);
    vec3 normal = body.surface.normal;
    float light = saturate(0.35 + 1.0 * dot(normal, fill_direction)) + 1.2 * body.lit * saturate(dot(normal, key_direction));
    float tone = 0.85 * (1.0 - posterised(saturate(light)));
    float glows = step(peak(body.surface.albedo), 0.0205);
    vec3 accent = glow_colour * (0.75 + 0.25 * saturate(body.surface.glow));
#if defined(FILL_HOLLOW)
    vec3 colour = mix(mix(sky_colour, body.surface.albedo, 0.12 + 0.25 * tone), accent, glows);
#else
    vec3 colour = mix(mix(body.surface.albedo, 0.16 * body.surface.albedo + 0.25 * min(ink_colour, sky_colour), fill(tone, uv)), accent, glows);
#endif
    colour = mix(colour, ink_colour, body.line);
    float clear = transmittance(length(body.position), altitude(body.position));
    return vec4(squeeze(mix(horizon_colour, colour, clear)), 0.0);
}
