// A faster `assembly_distance` for ray marching: the protagonist's parts are sorted once into fixed slots, which avoids
// indexing and trigonometry at each step. It differs in two ways, which look better close up: fins are faceted and
// have no webs, and only the core is carved.
#include "assembly_field.glsl"
#include "plane.glsl"

const int FORM_ROWS = 8; // a core, five features, and the webs of the two that blend
const float ABSENT = 9.0; // a part that the form lacks is put this high, out of sight

struct Part {
    vec3 size;
    vec2 centre;   // the distance from the axis, and the height
    float rounded; // 1 for a sphere
};

struct Form {
    Part core, fin, finial, keel, collar, eye, slit;
    vec2 faces[4]; // the profile's side normals above the x axis, scaled to give 1 on the polygon
    vec2 copies[2];
    float apothem;
    bool column, turned;
};

Form form;

Part either(bool first, Part a, Part b) {
    return Part(mix(b.size, a.size, bvec3(first)), mix(b.centre, a.centre, bvec2(first)), mix(b.rounded, a.rounded, first));
}

// Call once, before any `form_at`.
void load_form() {
    form.fin = form.finial = form.keel = form.collar = form.eye = form.slit = Part(vec3(0.1), vec2(0.0, ABSENT), 0.0);
    form.turned = false;
    int copies = 1;
    // Backward, so that a fin or a keel replaces its web. Spare rows repeat the last.
    for (int row = FORM_ROWS - 1; row > 0; row--) {
        int shape = assembly_kinds[row].x;
        Part part = Part(assembly_sizes[row], assembly_places[row].xz, float(shape == SPHERE));
        bool aside = part.centre.x > 0.0, carves = assembly_kinds[row].y == 1;
        form.collar = either(shape == TORUS, part, form.collar);
        form.slit = either(shape == BOX, part, form.slit);
        form.eye = either(carves && shape == SPHERE, part, form.eye);
        form.fin = either(aside && !carves, part, form.fin);
        form.finial = either(!aside && part.centre.y > 0.5, part, form.finial);
        form.keel = either(!aside && part.centre.y < -0.3, part, form.keel);
        form.turned = form.turned || assembly_places[row].w > 0.0;
        copies = max(copies, assembly_kinds[row].z);
    }
    form.core = Part(assembly_sizes[0], vec2(0.0), 0.0);
    form.column = assembly_kinds[0].x == COLUMN;

    vec2 half_side = heading(0.5 * TAU / float(assembly_counts.z)), side = turned_by(half_side, half_side);
    form.apothem = half_side.x;
    form.faces[0] = half_side / half_side.x;
    for (int face = 1; face < 4; face++) form.faces[face] = turned_by(form.faces[face - 1], side);
    form.copies[0] = heading(TAU / float(copies));
    form.copies[1] = turned_by(form.copies[0], form.copies[0]);
}

// As `profile_gauge`, for up to eight sides.
float form_gauge(vec2 p) {
    p.y = abs(p.y);
    return max(max(dot(p, form.faces[0]), dot(p, form.faces[1])), max(dot(p, form.faces[2]), dot(p, form.faces[3])));
}

// Folds a point into the frame of the nearest rotated copy of the off-axis parts.
vec2 folded(vec2 p) {
    p = form.turned ? p.yx : p;
    p.y = abs(p.y);
    vec2 nearest = p;
    for (int copy = 0; copy < 2; copy++) {
        vec2 other = turned_by(p, form.copies[copy] * vec2(1.0, -1.0));
        nearest = other.x > nearest.x ? other : nearest;
    }
    return nearest;
}

vec3 from_centre(Part part, vec3 p) { return p - vec3(part.centre.x, 0.0, part.centre.y); }

// The maximum over its face planes. Scaling a gauge by the least slope would make so thin a part look swollen.
float fin_distance(Part fin, vec3 p) {
    vec3 offset = from_centre(fin, p), shrink = 1.0 / fin.size;
    offset.yz = abs(offset.yz);
    float distance = offset.z - fin.size.z;
    for (int face = 0; face < 4; face++) {
        vec3 normal = vec3(form.faces[face], 1.0) * shrink;
        distance = max(distance, (dot(offset, normal) - 1.0) * inversesqrt(dot(normal, normal)));
    }
    return distance;
}

float spike_distance(Part spike, float gauge, float z) {
    vec2 normal = normalize(vec2(spike.size.z, spike.size.x * form.apothem));
    float beyond = abs(z - spike.centre.y) - spike.size.z;
    return max(dot(vec2(gauge * form.apothem, beyond), normal), beyond);
}

float ellipsoid_distance(Part part, vec3 p) { return (length(from_centre(part, p) * (1.0 / part.size)) - 1.0) * least(part.size); }

// One tier's distances: to its core, to its added parts, and to its subtracted parts.
vec3 tier_at(vec3 p) {
    float gauge = form_gauge(p.xy);
    vec3 side = vec3(folded(p.xy), p.z);
    float column = max((gauge - form.core.size.x) * form.apothem, abs(p.z) - form.core.size.z);
    float finial = form.finial.rounded > 0.5 ? ellipsoid_distance(form.finial, p) : spike_distance(form.finial, gauge, p.z);
    float collar = length(vec2(length(p.xy) - form.collar.size.x, p.z - form.collar.centre.y)) - form.collar.size.z;
    return vec3(
        form.column ? column : spike_distance(form.core, gauge, p.z),
        min(min(fin_distance(form.fin, side), collar), min(finial, spike_distance(form.keel, gauge, p.z))),
        min(ellipsoid_distance(form.eye, side), peak(abs(from_centre(form.slit, side)) - form.slit.size)));
}

// The distance, then 1 where the nearest surface is trim, and 1 where it is a cut, which glows.
vec3 form_at(vec3 p) {
    vec3 nearest = vec3(1e6);
    vec2 tier = assembly_tiers[0];
    for (int index = 0; index < assembly_counts.y; index++) {
        vec3 parts = tier_at((p - vec3(0.0, 0.0, tier.y)) * (1.0 / tier.x));
        float core = max(parts.x, -parts.z);
        vec3 found = parts.y < core ? vec3(parts.y * tier.x, 1.0, 0.0) : vec3(core * tier.x, 0.0, float(-parts.z > parts.x));
        nearest = found.x < nearest.x ? found : nearest;
        tier = index == 0 ? assembly_tiers[1] : index == 1 ? assembly_tiers[2] : assembly_tiers[3];
    }
    return nearest;
}
