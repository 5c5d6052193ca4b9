// The colour of empty air, which is both the clear sky and the fog.
#include "common.glsl"
#include "camera.glsl"

uniform vec3 zenith_root, sky_root, horizon_root; // square roots of colours, which blend as the eye expects
uniform vec3 halo_colour;
uniform vec3 key_direction;
uniform float fog_density, fog_height, fog_start;
#if defined(GROUNDED) // known when compiling, which spares software GL the other side of every branch
const bool boundless = false;
#else
uniform bool boundless; // there is no ground, and the horizon is the limb of a planet
#endif
uniform vec4 planet;    // its direction, and the cosine of its radius

// About in radians, and below zero on the planet's face.
float above_limb(vec3 direction) { return (planet.w - dot(direction, planet.xyz)) * inversesqrt(1.0 - square(planet.w)); }

vec3 air_colour(vec3 direction) {
    float up = boundless ? max(1.7 * above_limb(direction), -1.5 * above_limb(direction)) : max(direction.z, 0.0);
    float from_key = 1.0 - dot(direction, key_direction);
    float low = 1.0 / (1.0 + up * (4.0 + 36.0 * up));
    vec3 root = mix(sky_root, zenith_root, smoothstep(0.06, 0.6, up));
    root = mix(root, horizon_root, low * (boundless ? 1.0 / (1.0 + 3.0 * from_key) : 1.0 - 0.35 * saturate(1.6 * from_key)));
    float halo = 1.0 / (1.0 + 22.0 * from_key);
    return root * root + halo_colour * halo * halo * (0.25 + 0.45 * low + 0.4 * pow4(halo));
}

// The key is behind the planet, so its day is a crescent, widest beneath the key. 1 beyond the limb.
float planet_light(vec3 direction) {
    float inward = max(-above_limb(direction), 0.0) / (1.05 - planet.w);
    return mix(mix(0.42, 0.05, planet.w), 1.0, 1.0 / (1.0 + inward * (3.5 + 60.0 * (1.0 - dot(direction, key_direction)))));
}

// The air in front of whatever lies that way.
vec3 fog_colour(vec3 view) {
    vec3 air = air_colour(boundless ? view : normalize(vec3(view.xy, max(view.z, 0.0))));
    return boundless ? air * planet_light(view) : air;
}

// How much of a point's light reaches the camera. The air nearer than the subject is left clear.
float transmittance(float distance, float height) {
    // The mean of the density midway and at the far end, which lets tall things stand clear of the mist.
    float near = exp2(-0.5 * camera_height / fog_height), far = exp2(-0.5 * max(height, 0.0) / fog_height);
    float thickness = 0.05 + 0.5 * far * (near + far);
    return exp2(-fog_density * thickness * max(distance - max(1.05 * focus_distance, fog_start), 0.0));
}
