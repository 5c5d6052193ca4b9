// What each body pixel is made of, and how near it lies to its triangle's edges.
#include "lights.glsl"
#include "paint.glsl"

#if defined(VERTEX_STAGE)
#include "instance.glsl"

out vec3 position, normal, to_edge;
flat out vec3 crease;
flat out vec4 paint, own_lamp;
flat out float glow;

void main() {
    position = placed(vec4(corner_position, 1.0));
    normal = placed(vec4(corner_normal, 0.0));
    to_edge = corner_to_edge * length(instance_x.xyz);
    crease = corner_crease;
    paint = paint_of(corner_material);
    own_lamp = instance_lamp;
    glow = instance_glow;
    gl_Position = project(position);
}
#else
in vec3 position, normal, to_edge;
flat in vec3 crease;
flat in vec4 paint, own_lamp;
flat in float glow;

layout(location = 0) out vec4 normal_and_glow;
layout(location = 1) out vec4 albedo_and_gloss;
layout(location = 2) out vec4 edge_nearness; // left, right, above, below: 1 at the pixel's centre, 0 a pixel away

const float BEVEL = 0.012; // of the reach of a body's lamp, which grows with the body

// `slope` is how fast each edge recedes along one screen axis.
vec2 nearness_along(vec3 slope, bvec3 crosses_axis) {
    vec3 nearness = vec3(crosses_axis) * (1.0 - to_edge / max(abs(slope), 1e-9));
    vec3 before = step(0.0, slope);
    return vec2(peak(nearness * before), peak(nearness * (1.0 - before)));
}

void main() {
    vec3 across = dFdx(to_edge), down = dFdy(to_edge);
    bvec3 steep = greaterThan(abs(across), abs(down));
    edge_nearness = vec4(nearness_along(across, steep), nearness_along(down, not(steep)));

    // A worn strip along each ridge catches light. Its share of the pixel stays true when it is thinner than one.
    vec3 footprint = max(abs(across), abs(down)) + 1e-9;
    float width = BEVEL * own_lamp.w;
    float bevel = peak(crease * clamp((min(to_edge + footprint, width) - max(to_edge - footprint, -width)) / (2.0 * footprint), 0.0, 1.0));

    vec3 unit_normal = normalize(normal);
    // Bodies darken toward their feet, where the ground hides the sky.
    float grounded = mix(0.55, 1.0, saturate(0.3 * altitude(position) / own_lamp.w));
    vec3 albedo = grounded * mix(paint.rgb, sqrt(paint.rgb), 0.75 * bevel);
    float spill = 0.05 * sqrt(dot(albedo, LUMA)) * square(glow_falling_on(position, unit_normal, own_lamp));
    // What glows is hottest where it faces the camera, so that it reads as a volume.
    float heat = 0.45 + 0.75 * square(dot(unit_normal, normalize(position)));
    normal_and_glow = vec4(unit_normal, glow * mix(spill, heat, paint.a));
    albedo_and_gloss = vec4(sqrt(albedo), gloss);
}
#endif
