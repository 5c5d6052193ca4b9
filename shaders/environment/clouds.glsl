// One layer of cloud, with its texture aligned to the key light's bearing.
#include "skyline.glsl"

uniform sampler2D billows; // noise, and the same a step toward the key
uniform float cloud_cover, cloud_streak;
uniform vec2 cloud_drift;
uniform vec3 cloud_colour;

// The cloud's thickness in this direction, and one step toward the key. Negative is clear sky.
vec2 cloud_depth(vec3 direction) {
#if BOUNDLESS
    // Clouds on the planet, in belts that are foreshortened toward its limb.
    vec3 east = normalize(cross(planet.xyz, key_direction));
    vec2 face = vec2(dot(direction, east), dot(direction, cross(planet.xyz, east))) * inversesqrt(1.0 - square(planet.w));
    vec2 uv = vec2(0.3, 0.8) * face / (1.0 + sqrt(saturate(1.0 - dot(face, face))));
    float thinning = smoothstep(-0.012, 0.0, above_limb(direction)) - 0.06;
#else
    vec2 overhead = direction.xy / (direction.z + 0.14);
    vec2 along_key = vec2(key_across.y, -key_across.x);
    vec2 uv = 0.11 * vec2(dot(overhead, key_across.xy) / cloud_streak, -dot(overhead, along_key));
    float thinning = 0.5 * (1.0 - smoothstep(0.03, 0.13, direction.z));
#endif
    uv += cloud_drift;
    vec2 billow = read(billows, uv).xy + 0.25 * (read(billows, 3.7 * uv + cloud_drift).xy - 0.5);
    // Thin the cloud around a small sun or moon, which would otherwise look grey.
    float parting = 0.3 * step(disc_radius, 0.1) / (1.0 + 90.0 * (1.0 - dot(direction, key_direction)));
    return billow - (0.86 - 0.75 * cloud_cover) - parting - thinning;
}

// The clear sky's colour `air` under cloud. Alpha is the cloud's transmittance.
vec4 clouded(vec3 air, vec3 direction) {
    vec2 depth = cloud_depth(direction);
    float cover = 0.92 * smoothstep(0.0, 0.2, depth.x);
    // The silver lining: bright where the cloud thins toward the key, and dark where it is thick.
    float lining = saturate(0.62 + 4.5 * (depth.x - depth.y) - 2.2 * depth.y);
    vec3 lit = 1.1 * air + 0.42 * horizon_root * horizon_root;
    return vec4(mix(air, mix(mix(cloud_colour, air, 0.25), lit, lining), cover), 1.0 - cover);
}
