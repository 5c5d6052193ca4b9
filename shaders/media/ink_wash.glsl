// Sumi-e: washes that pool at their edges, one that bleeds, dry-brush lines, and one coloured ink.
// The inks are black, a thin wash, and the paper.
#include "medium.glsl"

// Returns the density of ink, the lines and the accent.
vec4 prepare(ivec2 pixel, vec2 uv) {
    vec4 sheet = read(paper, uv) - 0.5;
    Study it = study(uv, 0.0042 * (1.0 + 2.4 * sheet.z)); // the brush swells and thins
    // The picture stops short of the sheet's edges.
    vec2 margin = min(uv, 1.0 - uv) / in_uv(vec2(1.0));
    float inside = smoothstep(-0.12, 0.16, min(margin.x, margin.y) + 0.2 * sheet.w);
    // Far things are painted in thinner ink.
    float near = mix(0.7, smoothstep(0.0, 0.6, it.nearness), it.relief);
    float density = (0.7 - it.tone) * mix(0.85, 1.9, near) + 0.6 * it.detail;
    float line = max(max(it.outline, 0.6 * it.crease), smoothstep(0.03, 0.22, it.detail));
    return vec4(density * inside, line * sqrt(inside), it.accent * smoothstep(0.1, 0.4, it.tone), 0.0);
}

// A wash covers where `density` is over `limit`. Its pigment gathers at the edge as it dries.
float wash(float limit, float width, float density) {
    return above(limit, width, density) * (1.0 + 0.6 * saturate(1.0 - 14.0 * (density - limit)));
}

vec3 paint(ivec2 pixel, vec2 uv) {
    vec4 sheet = paper_at(pixel);
    vec4 dry = read(prepared, uv + in_uv(0.005 * sheet.zw));
    vec4 wet = read(softened, uv + in_uv(0.04 * sheet.wz + 0.012 * sheet.x));
    float density = dry.x + 0.025 * sheet.x;
    float width = 0.02 + 0.9 * max(sheet.w, 0.0); // where the paper was wet, a wash has no edge
    float ink = (0.36 * wet.x + 0.12 * wet.y) * (1.0 + 1.2 * sheet.z) + 0.22 * square(density);
    ink += 0.07 * wash(0.2, width, density + 0.08 * sheet.z) + 0.13 * wash(0.45, width, density - 0.1 * sheet.z);
    ink *= 1.0 + 0.3 * sheet.x;
    // A dry brush misses the paper between its hairs.
    float brush = max(above(0.8, 0.25, density + 0.25 * sheet.y), above(0.5, 0.6, dry.y * (1.0 + 0.6 * sheet.y + 0.5 * sheet.x)));
    ink = mix(saturate(ink), 1.0, 0.92 * brush);

    vec3 bare = inks[2] * (1.0 + 0.06 * sheet.x + 0.03 * sheet.z);
    vec3 colour = mix(mix(bare, inks[1], saturate(2.0 * ink)), inks[0], saturate(2.0 * ink - 1.0));
    float stain = 0.2 * above(0.22, width, dry.z) + 0.5 * above(0.45, 0.2, dry.z + 0.12 * sheet.x) + 0.35 * smoothstep(0.05, 0.6, wet.z);
    return mix(colour, accent_ink * (1.0 - 0.5 * ink), saturate(stain * (0.95 + 0.3 * sheet.x + 0.5 * sheet.z)) * (1.0 - 0.7 * brush));
}
