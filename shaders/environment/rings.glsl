// A planet's rings, which run out from behind it and pass under the camera. The planet is one unit away.
#include "skyline.glsl"

uniform vec3 ring_axis;
uniform sampler2D billows;

// How much of the sky they cover, and how much of the key reaches them there.
vec2 rings(vec3 view) {
    float radius = sqrt(1.0 - square(planet.w)), descent = min(dot(view, ring_axis), -1e-3);
    float distance = dot(planet.xyz, ring_axis) / descent;
    vec3 point = (distance * view - planet.xyz) / radius;
    float out_by = length(point), blur = pixel_angle * distance / (-descent * radius);

    float bands = read(billows, vec2(0.6 * out_by + sky_turn, 0.5)).x - 0.5;
    float grooves = read(billows, vec2(4.1 * out_by, sky_turn)).x - 0.5;
    float density = saturate(0.62 + 2.4 * bands / (1.0 + 12.0 * blur) + 1.5 * grooves / (1.0 + 60.0 * blur));
    float edges = max(abs(out_by - 2.15) - 0.85, 0.04 - abs(out_by - 1.92));
    float hidden = inside(above_limb(view), pixel_angle) * step(dot(view, planet.xyz), distance);
    float sunward = dot(point, key_direction);
    float lit = max(step(0.0, sunward), smoothstep(0.85, 1.15, dot(point, point) - square(sunward)));
    return vec2(density * inside(edges, min(blur, 0.2)) * (1.0 - hidden), lit);
}
