// The sharp parts of the sky: the key light's disc, the stars and the ridges.
#include "air.glsl"

uniform vec3 disc_colour, ridge_colour;
uniform vec3 key_across, key_above;
uniform vec2 disc_bite;
uniform float disc_radius, star_power, ridge_height, sky_turn;
uniform sampler2D ridge_profile;

// 1 inside, 0 outside, and smooth over `blur`.
float inside(float distance_outside, float blur) { return saturate(0.5 - distance_outside / blur); }

// A direction's offset from the disc's centre, in disc radii. Directions opposite the key land far outside.
vec2 disc_point_of(vec3 direction) {
    vec2 point = vec2(dot(direction, key_across), dot(direction, key_above)) / disc_radius;
    return point + 1e3 * step(dot(direction, key_direction), 0.0);
}

vec3 with_disc(vec3 sky, vec3 direction, float clear, float blur) {
    vec2 point = disc_point_of(direction);
    float edge = blur / disc_radius;
    float disc = inside(length(point) - 1.0, edge);
    float bite = inside(length(point - disc_bite.x * vec2(-0.8, 0.6)) - disc_bite.y, edge) * step(0.01, disc_bite.y);
    // The bite is a second disc over the first. Centred, it is a dark eclipse; offset, it is a moon's unlit side.
    vec3 covered = sky * mix(0.08, 0.9, saturate(4.0 * disc_bite.x));
    vec3 lit = disc_colour * mix(vec3(1.0, 0.55, 0.6), vec3(1.0), saturate(0.55 + 0.6 * point.y));
    return mix(sky, mix(sky + lit, covered, bite), disc * clear);
}

float stars(float bearing, float up) {
    const float CELLS = 44.0; // per radian
    vec2 position = vec2(bearing * 276.0, up * CELLS); // a whole number of cells round the horizon
    vec3 star = cell_noise(ivec2(floor(position)));
    vec2 offset = (fract(position) - 0.2 - 0.6 * star.xy) / CELLS;
    // A star smaller than a pixel is widened to one, and dimmed to conserve its energy.
    float radius = max(0.0011, 1.3 * pixel_angle);
    float spot = square(saturate(1.0 - dot(offset, offset) / square(radius))) * square(0.0011 / radius);
    return 1.6 * star_power * spot * pow4(pow4(star.z)) * (boundless ? 1.0 : smoothstep(0.06, 0.3, up));
}

// The compass bearing, in turns.
float bearing_of(vec3 direction) { return atan(direction.y, direction.x) / TAU + sky_turn; }

vec3 ridge_heights(float bearing) { return ridge_height * read(ridge_profile, vec2(bearing, 0.5)).xyz; }

// Draws three ranges, far to near. Nearer ones are darker, and each fades into fog at its foot.
vec3 with_ridges(vec3 sky, vec3 air, float bearing, float up, float blur) {
    vec3 heights = ridge_heights(bearing);
    for (int range = 0; range < 3; range++) {
        float solidity = (0.34 + 0.24 * float(range)) * saturate(0.3 + up / (ridge_height * (1.0 - 0.3 * float(range))));
        vec3 rock = mix(air, ridge_colour, solidity * smoothstep(0.0, 0.004, up));
        sky = mix(sky, rock, inside(up - heights[range], blur));
    }
    return sky;
}
