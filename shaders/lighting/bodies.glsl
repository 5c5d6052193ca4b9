// The deferred lighting pass. The result is squeezed light, with the defocus in alpha.
#include "body_pixel.glsl"

uniform sampler2D occlusion;
uniform vec3 edge_style; // the weights of three styles of line: worn bevel, dark ink, and glow

// Within 4 m of the ground, the ground hides up to 45% of the sky.
float sky_visibility(float height) { return mix(0.55, 1.0, saturate(0.25 * height)); }

// A bevel catches the key light even when its face is turned away.
float bevel_glint(vec3 normal) { return square(saturate(0.6 + 0.6 * dot(normal, key_direction))); }

// The factor that moves the light's brightness 60% of the way to its posterised value, keeping its hue.
float posterising_gain(vec3 light) {
    float tone = sqrt(dot(light, LUMA)) + 1e-4;
    return square(mix(tone, posterised(2.0 * tone) / 2.0, 0.6) / tone);
}

vec4 shade(ivec2 pixel, vec2 uv) {
    const float BEVEL_GAIN = 0.07, INK_OPACITY = 0.8, LINE_GLOW = 0.09;
    BodyPixel body = body_pixel(pixel, uv);
    vec3 view = normalize(body.position), edge = edge_style * body.line;
    float height = altitude(body.position), open = sky_visibility(height);
#if defined(OCCLUSION)
    open *= read(occlusion, uv).x;
#endif
    body.surface.albedo = mix(body.surface.albedo, sqrt(body.surface.albedo), edge.x); // a worn edge is paler
    body.surface.glow += LINE_GLOW * edge.z;
    vec3 light = light_surface(body.surface, body.position, view, body.lit, open);
    light += BEVEL_GAIN * edge.x * key_colour * bevel_glint(body.surface.normal);
    light *= posterising_gain(light) * (1.0 - INK_OPACITY * edge.y);
    return vec4(squeeze(mix(fog_colour(view), light, transmittance(length(body.position), height))), defocus_at(body.depth));
}
