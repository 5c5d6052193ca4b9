// The G-buffer pass: each pixel's normal, albedo, glow, line coverage, depth, and distance to its triangle's edges.
#include "lights.glsl"
#include "lines.glsl"
#include "paint.glsl"
#if defined(VERTEX_STAGE)
#include "instance.glsl"
#endif
#if defined(FACADE)
#include "facade.glsl"
#endif

#if defined(VERTEX_STAGE)
uniform float crease_weight, outline_weight; // radians

out vec3 position, normal, to_edge;
out float elevation;
flat out vec3 line_weight;
flat out vec4 paint, own_lamp;
flat out float glow, material;
out vec3 on_piece, piece_normal;

void main() {
    position = corner_in_sight();
    normal = placed(vec4(corner_normal, 0.0));
    to_edge = corner_to_edge * length(instance_x.xyz);
    paint = corner_paint();
    own_lamp = instance_lamp;
    glow = instance_glow;
    // In units of the body's own size, which its lamp's reach follows, so that a colossus has the grain of a figurine.
    on_piece = corner_position * length(instance_x.xyz) / (2.5 * instance_lamp.w), piece_normal = corner_normal;
    material = corner_material;
    gl_Position = project(position);
    gl_ClipDistance[0] = altitude(position) + 0.01;

    // An edge is on the silhouette when its neighbouring face points away. Lines get thinner with distance.
    vec3 local_view = normalize(position * transpose(mat3(instance_x.xyz, instance_y.xyz, instance_z.xyz)));
    vec3 away = smoothstep(-0.08, 0.02, local_view * mat3(corner_beyond_a, corner_beyond_b, corner_beyond_c));
    line_weight = max(crease_weight * corner_crease, outline_weight * away);
#if defined(FACADE)
    write_wall_varyings();
#endif
#if defined(LAND)
    elevation = altitude(placed(vec4(corner_position, 1.0)));
    line_weight *= saturate(90.0 / length(position));
#else
    line_weight *= saturate(12.0 * own_lamp.w / length(own_lamp.xyz));
#endif
}
#else
#if defined(LAND)
#include "land.glsl"
#endif

in vec3 position, normal, to_edge;
in float elevation;
flat in vec3 line_weight;
flat in vec4 paint, own_lamp;
flat in float glow, material;
in vec3 on_piece, piece_normal;

#include "body_finish.glsl"
#include "edge_nearness.glsl"
#include "gbuffer_targets.glsl"
#if defined(ATLAS)
#include "atlas_texel.glsl"
#endif

// The fraction of this triangle's part of the pixel that is line. It also holds for lines thinner than a pixel.
float line_cover(vec3 pixels_from_edge) {
    vec3 nearest = max(pixels_from_edge - 0.5, 0.0);
    return saturate(peak((line_weight / pixel_angle - nearest) / (pixels_from_edge + 0.5 - nearest)));
}

void main() {
    vec3 across = dFdx(to_edge), down = dFdy(to_edge);
    edge_nearness = nearness_of(to_edge);
    float line = line_cover(to_edge * inversesqrt(across * across + down * down + 1e-18));

    vec3 unit_normal = normalize(normal);
#if defined(LAND)
    Land land = land_at(position, unit_normal, elevation);
    normal_and_glow = vec4(land.normal, land.glow);
    albedo_and_line = vec4(sqrt(land.albedo), max(line * float(printed), land.line));
#elif defined(FACADE)
    Facade facade = facade_at(paint);
    normal_and_glow = vec4(unit_normal, glow * facade.glow);
    albedo_and_line = vec4(sqrt(facade.albedo), max(line, facade.line));
#else
    float spill = 0.06 * sqrt(dot(paint.rgb, LUMA)) * square(glow_falling_on(position, unit_normal, own_lamp)); // from the body's own glow
    // A glowing face is brightest where it faces the camera, so that it looks like a volume.
    float heat = 0.4 + 0.9 * square(dot(unit_normal, normalize(position)));
    normal_and_glow = vec4(unit_normal, glow * mix(spill, heat, paint.a));
    albedo_and_line = vec4(sqrt(paint.rgb), line);
#endif
    finish = finish_of_gloss(gloss);
#if defined(FACADE)
    finish.w = PROP_SURFACE;
#endif
#if defined(FINISHED)
    Finished surface = finished(paint.rgb, material, position, unit_normal, on_piece, piece_normal);
    if (paint.a < 0.5) normal_and_glow.xyz = surface.normal, albedo_and_line.rgb = sqrt(surface.albedo), finish = surface.terms;
#endif
    depth = dot(position, camera_forward);
#if defined(ATLAS)
    pack_for_atlas();
#endif
}
#endif
