// Where a triangle ends between pixel centres, for edges.glsl.
#include "common.glsl"

// On both sides along one screen axis. `slope` is the derivative of `to_edge` along that axis.
vec2 nearness_along(vec3 to_edge, vec3 slope, bvec3 crosses_axis) {
    vec3 nearness = vec3(crosses_axis) * (1.0 - to_edge / max(abs(slope), 1e-9));
    vec3 before = step(0.0, slope);
    return vec2(peak(nearness * before), peak(nearness * (1.0 - before)));
}

// `to_edge` is three quantities that each fall to 0 at an edge.
vec4 nearness_of(vec3 to_edge) {
    vec3 across = dFdx(to_edge), down = dFdy(to_edge);
    bvec3 steep = greaterThan(abs(across), abs(down));
    return vec4(nearness_along(to_edge, across, steep), nearness_along(to_edge, down, not(steep)));
}
