// A planet's rings: a plane that passes under the camera. The planet's centre is one unit away.
#include "skyline.glsl"

uniform vec3 ring_axis;
uniform sampler2D billows;

// Their coverage in x, and in y the key light's visibility, which the planet's shadow lowers.
vec2 rings(vec3 view) {
    float radius = sqrt(1.0 - square(planet.w)), descent = min(dot(view, ring_axis), -1e-3);
    float distance = dot(planet.xyz, ring_axis) / descent;
    vec3 point = (distance * view - planet.xyz) / radius;
    float ring_radius = length(point), blur = pixel_angle * distance / (-descent * radius); // in the planet's radii

    float bands = read(billows, vec2(0.6 * ring_radius + sky_turn, 0.5)).x - 0.5;
    float grooves = read(billows, vec2(4.1 * ring_radius, sky_turn)).x - 0.5;
    float density = saturate(0.62 + 2.4 * bands / (1.0 + 12.0 * blur) + 1.5 * grooves / (1.0 + 60.0 * blur));
    float edges = max(abs(ring_radius - 2.15) - 0.85, 0.04 - abs(ring_radius - 1.92)); // from 1.3 to 3 radii, with a gap at 1.92
    float hidden = inside(above_limb(view), pixel_angle) * step(dot(view, planet.xyz), distance);
    float sunward = dot(point, key_direction);
    float lit = max(step(0.0, sunward), smoothstep(0.85, 1.15, dot(point, point) - square(sunward)));
    return vec2(density * inside(edges, min(blur, 0.2)) * (1.0 - hidden), lit);
}
