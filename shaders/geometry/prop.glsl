// Props, in one of five passes: SHADOW, GBUFFER, MIRROR, PANORAMA (a face of the probe) or BLENDED (glass).
#include "lit_air.glsl"
#include "mirrored.glsl"
#include "probe.glsl"

uniform vec3 camera_position;
uniform vec4 material_colour; // and the glow
uniform vec4 material_finish; // roughness, metal, translucency and opacity
uniform vec4 material_tiling; // tiles in a unit of the texture coordinates, and how far they have flowed
uniform float material_bump;

#if defined(VERTEX_STAGE)
in vec3 vertex_position, vertex_normal, vertex_tint;
in vec2 vertex_uv;
in float vertex_sway, vertex_corner;
in vec4 copy_x, copy_y, copy_z; // rows of its transform
in vec4 copy_colour;            // tint and glow

uniform mat4 world_to_shadow;
uniform vec3 wind_phases;
uniform bool material_projected;

out vec3 position, normal, albedo, to_edge, lamp_light;
out vec2 uv;
flat out float glow;

// Gusts that travel along x, a slower swing along y, and a flutter.
vec3 wind_at(vec3 world) {
    vec3 waves = sin(world * mat3(0.35, 0.12, 0.3, 0.2, -0.45, 0.5, 2.3, 1.9, 1.7) - wind_phases);
    return vec3(0.75 * waves.x + 0.15 * waves.z, 0.5 * waves.y, 0.15 * waves.z);
}

#if defined(BONES)
in vec4 vertex_skin;
uniform vec4 bones[3 * BONES]; // the rows of each one's transform

// Linear blend skinning.
mat3x4 skin() {
    mat3x4 sum = mat3x4(0.0);
    for (int index = 0; index < 4; index++) {
        int bone = int(0.5 * vertex_skin[index] + 0.01);
        sum += (vertex_skin[index] - float(2 * bone)) * mat3x4(bones[3 * bone], bones[3 * bone + 1], bones[3 * bone + 2]);
    }
    return sum;
}
#else
mat3x4 skin() { return mat3x4(1.0); }
#endif

void main() {
    mat3x4 posed = skin();
    vec3 world = vec4(vec4(vertex_position, 1.0) * posed, 1.0) * mat3x4(copy_x, copy_y, copy_z);
    mat3 cofactors = mat3(cross(copy_y.xyz, copy_z.xyz), cross(copy_z.xyz, copy_x.xyz), cross(copy_x.xyz, copy_y.xyz));
    normal = normalize(vec4(vertex_normal, 0.0) * posed * cofactors);
    uv = (material_projected ? along_axes(world, normal) : vertex_uv) * material_tiling.xy;
#if defined(SHADOW)
    gl_Position = 2.0 * world_to_shadow * vec4(world, 1.0) - 1.0;
#else
    position = world + vertex_sway * wind_at(world) - camera_position;
    albedo = material_colour.rgb * vertex_tint * copy_colour.rgb;
    glow = material_colour.a * copy_colour.a;
    to_edge = vec3(equal(vec3(vertex_corner), vec3(0.0, 1.0, 2.0)));
#if defined(MIRROR)
    gl_Position = project(image_of(position));
    gl_ClipDistance[0] = world.z - 0.02;
#else
    gl_Position = project(position);
#endif
#if !defined(GBUFFER)
    lamp_light = light_of_lamps(position, normal, normal, Material(albedo, 1.0, 0.0, material_finish.z)).diffuse;
#endif
#endif
}
#else
in vec3 position, normal, albedo, to_edge, lamp_light;
in vec2 uv;
flat in float glow;

uniform sampler2D material_tint, material_slopes;
uniform vec2 frame_size;
uniform float shadow_texel;
uniform bool worn;

#if defined(GBUFFER)
#include "edge_nearness.glsl"
#include "gbuffer_targets.glsl"
#elif !defined(SHADOW)
out vec4 result;
#endif

// Half a level sharper than the default, which blurs floors at a grazing angle.
vec4 texel_of(sampler2D image, vec2 place) { return texture(image, place + material_tiling.zw, -0.5); }

vec3 shading_normal() {
    vec3 unit = normalize(gl_FrontFacing ? normal : -normal);
#if defined(RELIEF)
    vec2 slopes = slopes_of(texel_of(material_slopes, uv));
#if defined(FLOWING)
    slopes += slopes_of(texel_of(material_slopes, crossing(uv))) * mat2(crossing(vec2(1.0, 0.0)), crossing(vec2(0.0, 1.0)));
#endif
    unit = bumped(unit, material_bump * slopes, mat2x3(dFdx(position), dFdy(position)), mat2(dFdx(uv), dFdy(uv)));
#endif
    return unit;
}

void main() {
    Material material = Material(albedo, material_finish.x, material_finish.y, material_finish.z);
    vec3 edges = to_edge;
    float cover = 1.0;
#if defined(TEXTURED)
    vec4 texel = texel_of(material_tint, uv);
    material.albedo *= tint_of(texel);
#if defined(CUTOUT)
    cover = texel.a;
    edges = vec3(cover - 0.5); // the texture's outline takes the place of the triangle's
#else
    material.roughness *= 2.0 * texel.a;
#endif
#endif

#if defined(GBUFFER)
    // Albedo is stored up to 1, so any excess goes into the glow.
    float excess = max(peak(material.albedo), 1.0);
    normal_and_glow = vec4(shading_normal(), glow * excess);
    albedo_and_line = vec4(sqrt(material.albedo / excess), 0.0);
    finish = vec4(material.roughness, material.metal, material.translucency, worn ? COSTUME_SURFACE : PROP_SURFACE);
    edge_nearness = nearness_of(edges);
    depth = dot(position, camera_forward);
#elif defined(BLENDED)
    vec3 view = normalize(position), facing = shading_normal();
    facing = faceforward(facing, view, facing);
    Incident lamps = Incident(lamp_light, vec3(0.0));
    Incident light = shade_surface(material, position, facing, view, vec3(soft_shadow(position, 1)), 1.0, lamps, surroundings(reflect(view, facing)));
    // A thin shell looks thicker, and so denser and brighter, toward its outline.
    float thickness = 1.0 / (0.25 - 0.75 * dot(facing, view)), opacity = 1.0 - pow(1.0 - material_finish.w, thickness);
    vec3 own = light.diffuse + glow * material.albedo;
    vec4 colour = vec4(opacity * squeeze(own + scattered_light(gl_FragCoord.xy / frame_size, dot(position, camera_forward))), opacity);
    vec3 reflected = squeeze(light.specular);
    result = cover * transmittance(length(position), altitude(position)) * max(colour + vec4(reflected, peak(reflected)) * (1.0 - opacity), 0.0);
#elif !defined(SHADOW)
    vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
    vec3 lit = soft_shadow(position + 4.0 * shadow_texel * facing, 1) * gobo_at(position);
    vec3 light = max(shade_matte(material, position, facing, lit, lamp_light) + glow * material.albedo, 0.0);
#if defined(MIRROR)
    result = vec4(fogged_in_mirror(light, position), 1.0);
#else
    result = vec4(mix(fog_colour(normalize(position)), light, transmittance(length(position), altitude(position))), 1.0);
#endif
#endif

#if defined(CUTOUT) && !defined(BLENDED)
    if (cover < 0.5) discard;
#endif
}
#endif
