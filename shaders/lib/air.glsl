// The atmosphere: the colour of the clear sky, which is also the fog's, and the fog's transmittance.
#include "common.glsl"
#include "camera.glsl"

uniform vec3 zenith_root, sky_root, horizon_root; // square roots of the colours, for a perceptually even blend
uniform vec3 halo_colour;
uniform vec3 key_direction;
uniform float fog_density, fog_height, fog_start;
uniform vec4 indoor_fog; // alpha is 1 in an enclosed place, whose fog does not take the sky's colour
// The sky, ground and lighting passes define BOUNDLESS as 0 or 1. A constant lets software GL drop the planet's code.
#if defined(BOUNDLESS) && BOUNDLESS == 0
const bool boundless = false;
#else
uniform bool boundless; // there is no ground, and the horizon is the limb of a planet
#endif
uniform vec4 planet;    // the direction of its centre, and the cosine of its angular radius

// The angle above the planet's limb, approximately in radians. Negative on the planet's face.
float above_limb(vec3 direction) { return (planet.w - dot(direction, planet.xyz)) * inversesqrt(1.0 - square(planet.w)); }

// A gradient from horizon to zenith, plus a halo around the key light (Mie scattering, as a rational falloff).
vec3 air_colour(vec3 direction) {
    float up = boundless ? max(1.7 * above_limb(direction), -1.5 * above_limb(direction)) : max(direction.z, 0.0);
    float from_key = 1.0 - dot(direction, key_direction);
    float near_horizon = 1.0 / (1.0 + up * (4.0 + 36.0 * up)); // a half at 7 degrees up
    float toward_key = boundless ? 1.0 / (1.0 + 3.0 * from_key) : 1.0 - 0.35 * saturate(1.6 * from_key);
    vec3 root = mix(mix(sky_root, zenith_root, smoothstep(0.06, 0.6, up)), horizon_root, near_horizon * toward_key);
    float halo = 1.0 / (1.0 + 22.0 * from_key); // a half at 17 degrees from the key
    return root * root + halo_colour * halo * halo * (0.25 + 0.45 * near_horizon + 0.4 * pow4(halo));
}

// The planet's brightness, and 1 beyond its limb. It is backlit, so its day side is a crescent under the key.
float planet_light(vec3 direction) {
    float inward = max(-above_limb(direction), 0.0) / (1.05 - planet.w);
    return mix(mix(0.42, 0.05, planet.w), 1.0, 1.0 / (1.0 + inward * (3.5 + 60.0 * (1.0 - dot(direction, key_direction)))));
}

// The colour of the fog along a view ray.
vec3 fog_colour(vec3 view) {
    vec3 air = air_colour(boundless ? view : normalize(vec3(view.xy, max(view.z, 0.0))));
    return mix(boundless ? air * planet_light(view) : air, indoor_fog.rgb, indoor_fog.a);
}

// The fraction of a point's light that reaches the camera (Beer-Lambert, with height fog). Fog starts behind the subject.
float transmittance(float distance, float height) {
    // The mean of the densities at the ray's middle and its far end, so that tall things rise out of the fog.
    float near = exp2(-0.5 * camera_height / fog_height), far = exp2(-0.5 * max(height, 0.0) / fog_height);
    float thickness = 0.05 + 0.5 * far * (near + far);
    return exp2(-fog_density * thickness * max(distance - max(1.05 * focus_distance, fog_start), 0.0));
}
