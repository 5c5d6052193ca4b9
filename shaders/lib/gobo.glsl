// The texture that tints the key light, projected along it.
#include "material.glsl"

#if defined(GOBO)
uniform sampler2D gobo;
uniform vec4 gobo_across, gobo_above; // planes that give a position's texture coordinates
uniform vec2 gobo_shift;

vec3 gobo_at(vec3 position) {
    vec2 uv = vec2(dot(gobo_across, vec4(position, 1.0)), dot(gobo_above, vec4(position, 1.0)));
    vec3 tint = tint_of(read(gobo, uv + gobo_shift));
#if GOBO == 2
    tint = min(tint, tint_of(read(gobo, crossing(uv) + gobo_shift)));
#endif
    return tint;
}
#else
vec3 gobo_at(vec3 position) { return vec3(1.0); }
#endif
