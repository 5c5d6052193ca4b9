// One layer of cloud, laid out along the key light.
#include "skyline.glsl"

uniform sampler2D billows; // noise, and the same a step toward the key
uniform float cloud_cover, cloud_streak;
uniform vec2 cloud_drift;

// How deep the cloud is here and a step toward the key; clear sky is below zero.
vec2 cloud_depth(vec3 direction) {
    vec2 overhead = direction.xy / (direction.z + 0.14);
    vec2 along_key = vec2(key_across.y, -key_across.x);
    vec2 uv = 0.11 * vec2(dot(overhead, key_across.xy) / cloud_streak, -dot(overhead, along_key)) + cloud_drift;
    vec2 billow = read(billows, uv).xy + 0.25 * (read(billows, 3.7 * uv + cloud_drift).xy - 0.5);
    // The cloud parts a little for a small disc, which would only look grey through it.
    float parting = 0.3 * step(disc_radius, 0.1) / (1.0 + 90.0 * (1.0 - dot(direction, key_direction)));
    return billow - (0.86 - 0.75 * cloud_cover) - parting - 0.5 * (1.0 - smoothstep(0.03, 0.13, direction.z));
}
