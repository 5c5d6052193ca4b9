// Sky and ground as flat inks on paper.
#include "ink.glsl"
#include "markings.glsl"
#include "rings.glsl"

uniform sampler2D backdrop;
uniform vec3 cloud_colour, ground_colour, glow_colour, sky_colour, horizon_colour, zenith_colour;

vec3 sky_at(vec2 uv, vec3 view) {
    float up = boundless ? above_limb(view) : view.z;
#if BOUNDLESS
    // The planet's atmosphere, as flat bands that widen outward.
    vec4 beyond = clamp(0.5 + (up - vec4(0.02, 0.06, 0.13, 0.24)) / (1.3 * pixel_angle), 0.0, 1.0);
    vec3 sky = mix(mix(horizon_colour, sky_colour, dot(beyond.xyz, vec3(0.6, 0.3, 0.1))), zenith_colour, 0.45 * beyond.w);
#else
    vec3 sky = mix(horizon_colour, sky_colour, smoothstep(0.0, 0.4, up));
    sky = mix(sky, zenith_colour, fill(0.75 * square(smoothstep(0.1, 0.75, up)), uv));
#endif
    float bearing = bearing_of(view);
#if defined(STARS)
    sky += stars(bearing, view.z);
#endif
    float cloud = inside(0.03 - read(backdrop, uv).x, 9.0 * pixel_angle);
    sky = mix(sky, cloud_colour, cloud);
#if defined(SKYLINE)
    sky = mix(sky, disc_colour, inside(length(disc_point_of(view)) - 1.0, pixel_angle / disc_radius));
#endif
#if BOUNDLESS
    vec3 face = mix(mix(ridge_colour, cloud_colour, 0.05 + 0.25 * cloud), ink_colour, fill(0.55 * smoothstep(0.0, 0.5, -up), uv));
    sky = mix(sky, face, inside(up, 1.3 * pixel_angle));
#if defined(RINGS)
    vec2 ring = rings(view);
    sky = mix(sky, mix(0.5 * ridge_colour, cloud_colour, smoothstep(0.45, 0.55, ring.y)), smoothstep(0.3, 0.45, ring.x));
#endif
#elif defined(SKYLINE)
    vec3 heights = ridge_heights(bearing);
    for (int range = 0; range < 3; range++)
        sky = mix(sky, mix(horizon_colour, ridge_colour, 0.35 + 0.3 * float(range)), inside(view.z - heights[range], pixel_angle));
#endif
    return squeeze(sky);
}

vec3 ground_at(vec2 uv, vec3 ray) {
    vec4 fields = read(backdrop, uv);
    vec2 marks = markings(ray);
    vec3 ground = mix(ground_colour, ridge_colour, fill(0.45 * fields.z, uv));
    ground = mix(ground, ridge_colour, 0.8 * saturate(marks.x));
    // A shadow is a solid tone under the halftone, so that a thin one does not break up.
    ground = mix(ground, mix(mix(ridge_colour, ground_colour, 0.25), ink_colour, fill(0.45, uv)), smoothstep(0.2, 0.5, fields.y));
    ground = mix(ground, glow_colour / max(peak(glow_colour), 1.0), saturate(2.5 * marks.y));
    return squeeze(mix(mix(ground_colour, horizon_colour, 0.5), ground, fields.w));
}

#include "sky_or_ground.glsl"
