// Lights the G-buffer. Alpha is how far out of focus the pixel is.
#include "body_pixel.glsl"

uniform sampler2D occlusion;
uniform vec3 edge_style; // how much a line is a worn bevel, dark ink, and light

vec4 shade(ivec2 pixel, vec2 uv) {
    BodyPixel body = body_pixel(pixel, uv);
    vec3 view = normalize(body.position), edge = edge_style * body.line;
    float height = altitude(body.position);
    // The ground hides half the sky from whatever stands on it.
    float open = mix(0.55, 1.0, saturate(0.25 * height));
#if defined(OCCLUSION)
    open *= read(occlusion, uv).x;
#endif
    body.surface.albedo = mix(body.surface.albedo, sqrt(body.surface.albedo), edge.x);
    body.surface.glow += 0.09 * edge.z;
    vec3 light = light_surface(body.surface, body.position, view, body.lit, open);
    light += 0.07 * edge.x * key_colour * square(saturate(0.6 + 0.6 * dot(body.surface.normal, key_direction)));
    float tone = sqrt(dot(light, LUMA)) + 1e-4;
    light *= square(mix(tone, posterised(2.0 * tone) / 2.0, 0.6) / tone) * (1.0 - 0.8 * edge.y);

    vec3 air = fog_colour(view);
    return vec4(squeeze(mix(air, light, transmittance(length(body.position), height))), defocus_at(body.depth));
}
