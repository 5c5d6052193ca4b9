// The backdrop of printed worlds. It holds smooth fields, which print_surround.glsl thresholds into sharp shapes.
#include "clouds.glsl"
#include "lights.glsl"

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv);
    vec4 fields = vec4(-1.0, 0.0, 0.0, 0.0); // cloud thickness, shadow, the ground's tone, and the fog's transmittance
#if defined(SKY)
    vec3 skyward = normalize(vec3(ray.xy, boundless ? ray.z : abs(ray.z)));
    // Keep clouds near the horizon, or they would cover the whole sky.
    fields.x = min(cloud_depth(skyward).x, 0.2) - (boundless ? 0.0 : 0.4 * smoothstep(0.14, 0.36, skyward.z));
#endif
#if defined(GROUND)
    vec3 position = ray * depth_of_ground(ray);
    float shadow = 1.0 - soft_shadow(position, 5);
    shadow *= smoothstep(0.015, 0.05, -normalize(ray).z); // toward the horizon it would break into dashes
    float near = smoothstep(0.02, 0.4, -normalize(ray).z);
    fields.yzw = vec3(shadow, near, transmittance(length(position), 0.0));
#endif
    return fields;
}
