// For a printed world the backdrop holds depths and tones, which the next pass cuts into crisp shapes.
#include "clouds.glsl"
#include "terrain.glsl"

uniform float ground_relief;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv);
    vec4 fields = vec4(-1.0, 0.0, 0.0, 0.0); // cloud depth, cast shadow, relief, clear of fog
#if defined(SKY)
    fields.x = cloud_depth(normalize(vec3(ray.xy, abs(ray.z)))).x;
#endif
#if defined(GROUND)
    vec3 position = ray * depth_of_ground(ray);
    Terrain terrain = terrain_at(position);
    float relief = ground_relief * dot(terrain.slope, normalize(key_direction.xy)) + 3.0 * (1.0 - open_beneath(position));
    fields.yzw = vec3(1.0 - soft_shadow(position, 5), relief, transmittance(length(position), 0.0));
#endif
    return fields;
}
