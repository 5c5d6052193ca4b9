// An assembly of primitives as a signed distance field, spanning about z = -1 to 1. It never overestimates, so sphere
// tracing may take full steps. Its uniforms and upper-case constants come from engine/actors/kit/assembly_rows.py.
#include "common.glsl"

uniform ivec3 assembly_counts;           // rows, tiers, and the profile's sides
uniform ivec3 assembly_kinds[MOST_ROWS]; // the shape, 1 if it is subtracted, and the number of copies
uniform vec3 assembly_sizes[MOST_ROWS];
uniform vec4 assembly_places[MOST_ROWS]; // centre, and the angle of the first copy
uniform vec2 assembly_tiers[MOST_TIERS]; // scale, height

float least(vec3 v) { return min(v.x, min(v.y, v.z)); }

// The norm whose unit circle is the profile's polygon, which has a corner at (1, 0).
float profile_gauge(vec2 p) {
    float half_side = 0.5 * TAU / float(assembly_counts.z);
    float off_middle = mod(atan(p.y, p.x + 1e-12), 2.0 * half_side) - half_side;
    return length(p) * cos(off_middle) / cos(half_side);
}

float primitive_distance(int shape, vec3 size, vec3 p) {
    if (shape == BOX) return peak(abs(p) - size);
    if (shape == TORUS) return length(vec2(length(p.xy) - size.x, p.z)) - size.z;
    if (shape == SPHERE) return (length(p / size) - 1.0) * least(size);
    if (shape == CAPSULE) {
        vec3 cap = vec3(size.xy, CAPSULE_CAP * size.z);
        return (length(vec3(p.xy, max(abs(p.z) - size.z + cap.z, 0.0)) / cap) - 1.0) * least(cap);
    }
    float gauge = profile_gauge(p.xy / size.xy);
    float apothem = min(size.x, size.y) * cos(0.5 * TAU / float(assembly_counts.z));
    if (shape == COLUMN) return max((gauge - 1.0) * apothem, abs(p.z) - size.z);
    return (gauge + abs(p.z) / size.z - 1.0) / length(1.0 / vec2(apothem, size.z));
}

float row_distance(int row, vec3 p) {
    float nearest = 1e6;
    for (int copy = 0; copy < assembly_kinds[row].z; copy++) {
        float angle = assembly_places[row].w + TAU * float(copy) / float(assembly_kinds[row].z);
        vec3 local = vec3(mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * p.xy, p.z) - assembly_places[row].xyz;
        nearest = min(nearest, primitive_distance(assembly_kinds[row].x, assembly_sizes[row], local));
    }
    return nearest;
}

float assembly_distance(vec3 p) {
    float nearest = 1e6;
    for (int tier = 0; tier < assembly_counts.y; tier++) {
        vec3 local = (p - vec3(0.0, 0.0, assembly_tiers[tier].y)) / assembly_tiers[tier].x;
        float whole = 1e6;
        for (int row = 0; row < assembly_counts.x; row++) {
            float part = row_distance(row, local);
            whole = assembly_kinds[row].y == 1 ? max(whole, -part) : min(whole, part);
        }
        nearest = min(nearest, whole * assembly_tiers[tier].x);
    }
    return nearest;
}
