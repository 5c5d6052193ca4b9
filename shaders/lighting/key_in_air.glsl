// How much air along each view ray the key light reaches, by marching through the shadow map. Alpha is the ray's depth.
#include "gobo.glsl"
#include "lights.glsl"
#include "lit_air.glsl"

uniform sampler2D depths;
uniform float shaft_reach; // metres
uniform bool has_ground;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv), sum = vec3(0.0);
    float depth = read(depths, uv).x;
    depth = min(depth > 0.0 ? depth : has_ground ? depth_of_ground(ray) : FARTHEST_AIR, FARTHEST_AIR);
#if defined(STEPS)
    // Each pixel of a 3x3 block starts at another offset, and beams.glsl averages the block (Keller and Heidrich 2001).
    float offset = (float((pixel.x % 3 * 3 + pixel.y % 3) * 4 % 9) + 0.5) / 9.0;
    vec3 stride = ray * min(depth, shaft_reach / length(ray)) / float(STEPS);
    for (int index = 0; index < STEPS; index++) {
        vec3 position = stride * (float(index) + offset);
        sum += length(stride) * textureLod(shadow_map, (to_shadow * vec4(position, 1.0)).xyz, 0.0) * gobo_at(position);
    }
#endif
    return vec4(sum, depth);
}
