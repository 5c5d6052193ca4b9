// Sky and ground as flat inks on paper.
#include "ink.glsl"
#include "markings.glsl"
#include "skyline.glsl"

uniform sampler2D backdrop;
uniform vec3 cloud_colour, ground_colour, glow_colour, sky_colour, horizon_colour, zenith_colour;

vec3 sky_at(vec2 uv, vec3 view) {
    vec3 sky = mix(horizon_colour, sky_colour, smoothstep(0.0, 0.4, view.z));
    sky = mix(sky, zenith_colour, fill(0.75 * square(smoothstep(0.1, 0.75, view.z)), uv));
    float bearing = bearing_of(view);
    vec2 point = disc_point_of(view);
    sky += stars(bearing, view.z);
    sky = mix(sky, disc_colour, inside(length(point) - 1.0, pixel_angle / disc_radius));
    sky = mix(sky, cloud_colour, inside(0.05 - read(backdrop, uv).x, 7.0 * pixel_angle));
    vec3 heights = ridge_heights(bearing);
    for (int range = 0; range < 3; range++)
        sky = mix(sky, mix(horizon_colour, ridge_colour, 0.35 + 0.3 * float(range)), inside(view.z - heights[range], pixel_angle));
    return sky;
}

vec3 ground_at(vec2 uv, vec3 ray) {
    vec4 fields = read(backdrop, uv);
    float tone = max(0.68 * smoothstep(0.35, 0.65, fields.y), 0.3 * smoothstep(0.35, 1.3, fields.z));
    vec2 marks = markings(ray);
    vec3 ground = mix(ground_colour, ink_colour, max(fill(tone, uv), 0.55 * saturate(marks.x)));
    ground = mix(ground, glow_colour / max(peak(glow_colour), 1.0), saturate(2.5 * marks.y));
    return mix(mix(ground_colour, horizon_colour, 0.5), ground, fields.w);
}

#include "sky_or_ground.glsl"
