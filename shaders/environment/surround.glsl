// Draws the sharp parts of the sky and the ground over the enlarged backdrop.
#include "lit_air.glsl"
#include "markings.glsl"
#include "rings.glsl"

uniform sampler2D backdrop;
uniform vec3 glow_squeezed;

#if defined(RINGS)
// Ice scatters light forward, so the rings are brightest toward the key.
vec3 with_rings(vec3 sky, vec3 view) {
    vec2 ring = rings(view);
    float forward = 1.0 / (1.0 + 2.5 * (1.0 - dot(view, key_direction)));
    vec3 light = (1.1 * horizon_root * horizon_root + halo_colour * forward) * forward;
    return mix(sky, light * (0.25 + 1.1 * ring.y) * ring.x, saturate(2.0 * ring.x));
}
#endif

vec3 sky_at(vec2 uv, vec3 view) {
    vec4 soft = read(backdrop, uv);
    float bearing = bearing_of(view);
    vec3 sky = soft.rgb;
#if defined(STARS)
    sky += soft.a * soft.a * stars(bearing, view.z);
#endif
#if defined(SKYLINE)
    sky = with_disc(sky, view, soft.a, pixel_angle);
#endif
#if BOUNDLESS
    float limb = above_limb(view), limb_glow = 1.0 / (1.0 + 260.0 * abs(limb));
    sky = mix(sky, soft.rgb * (1.7 * planet_light(view) + limb_glow), inside(limb, pixel_angle));
#if defined(RINGS)
    sky = with_rings(sky, view);
#endif
#elif defined(SKYLINE)
    sky = with_ridges(sky, soft.rgb, bearing, view.z, pixel_angle);
#endif
    return squeeze(sky + scattered_light(uv, FARTHEST_AIR));
}

vec3 ground_at(vec2 uv, vec3 ray) {
    vec4 soft = read(backdrop, uv);
    vec2 marks = soft.a * markings(ray);
    vec3 ground = soft.rgb * (1.0 - 0.5 * saturate(marks.x)) + scattered_light(uv, depth_of_ground(ray));
    // Mixed in squeezed light, so that a line thinner than a pixel is no brighter than a resolved one.
    return mix(squeeze(ground), glow_squeezed, saturate(1.7 * marks.y));
}

#include "sky_or_ground.glsl"
