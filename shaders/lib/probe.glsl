// The surroundings in a direction: a location's probe, or else the clear sky.
#include "air.glsl"

#if defined(PROBE)
uniform sampler2D probe; // the six faces of a cube, in columns x, y and z, with the negative ones in the second row

vec3 surroundings(vec3 direction) {
    vec3 size = abs(direction);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    vec3 local = axis == 0.0 ? direction : axis == 1.0 ? direction.yzx : direction.zxy;
    vec2 on_face = 0.5 - 0.5 * vec2(local.y / local.x, local.z / abs(local.x)) / PROBE;
    return read(probe, (vec2(axis, local.x < 0.0) + on_face) / vec2(3.0, 2.0)).rgb;
}
#else
// A downward ray sees the sky mirrored in the ground.
vec3 surroundings(vec3 direction) {
    return air_colour(vec3(direction.xy, abs(direction.z))) * mix(0.3, 1.0, smoothstep(-0.25, 0.05, direction.z));
}
#endif
