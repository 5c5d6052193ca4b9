// A distant figure as a billboard, textured from an atlas of normals and materials. It is drawn into the same targets
// as a mesh (GBUFFER, SHADOW or MIRROR), so it is lit in the same way.
#include "mirrored.glsl"

uniform float tile_pixels, tile_span, atlas_elevation;

#if defined(VERTEX_STAGE)
in vec3 card_centre, card_dye;
in vec4 card_covered; // the figure's bounding box in its tile, in texels: the card is cropped to it
in float card_height, card_heading, card_row, card_glow, card_solidity;

out vec3 position;
out vec2 on_tile; // texels
flat out ivec2 tile;
flat out mat3 axes; // right, up and forward of the camera that drew the atlas
flat out vec3 dye;
flat out float span, glow, solidity;

void main() {
#if defined(SHADOW)
    vec2 away = -normalize(key_direction.xy);
#else
    vec2 away = normalize(card_centre.xy);
#endif
    float level = cos(atlas_elevation), down = sin(atlas_elevation);
    axes = mat3(away.y, -away.x, 0.0, down * away, level, level * away, -down);
    float column = mod(round((card_heading - atan(away.y, away.x)) / TAU * float(HEADINGS)), float(HEADINGS));
    tile = ivec2(vec2(column, card_row) * tile_pixels);
    on_tile = mix(card_covered.xy, card_covered.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    vec2 corner = on_tile / tile_pixels;
    span = tile_span * card_height;
    position = card_centre + axes * vec3(span * (corner - 0.5) * vec2(1.0, -1.0), 0.0);
    dye = card_dye, glow = card_glow, solidity = card_solidity;
#if defined(SHADOW)
    gl_Position = 2.0 * to_shadow * vec4(position, 1.0) - 1.0;
#elif defined(MIRROR)
    gl_Position = project(image_of(position));
#else
    gl_Position = project(position);
#endif
    gl_ClipDistance[0] = altitude(position) + 0.01; // as a mesh is: a seated figure's robe reaches under the ground
}
#else
in vec3 position;
in vec2 on_tile;
flat in ivec2 tile;
flat in mat3 axes;
flat in vec3 dye;
flat in float span, glow, solidity;

uniform sampler2D atlas_shape; // the normal in `axes`, and the depth
uniform sampler2D atlas_paint; // coverage, material, the square root of the glow, and line coverage
uniform vec3 trim_colour;
uniform float glow_albedo, atlas_glow, atlas_lens;

// Nearest-neighbour sampling, because normals and materials cannot be interpolated.
vec4 texel(sampler2D atlas, vec2 place) { return texelFetch(atlas, tile + ivec2(clamp(place, 0.0, tile_pixels - 1.0)), 0); }

#if defined(GBUFFER)
#include "gbuffer_targets.glsl"

uniform sampler2D atlas_edges; // as gbuffer.glsl wrote them, for the centre of each texel

// A distant mesh draws only the nearest of a triangle's lines in each pixel, and so less ink than the atlas holds.
const float LINE_SHARE = 0.8;

// Converts the atlas's edge nearness to this pixel's position and size.
vec4 nearness(vec2 texels_per_pixel) {
    vec4 baked = texel(atlas_edges, on_tile);
    vec4 texels_away = 1.0 - baked + (fract(on_tile) - 0.5).xxyy * vec4(1.0, -1.0, 1.0, -1.0);
    return sign(baked) * clamp(1.0 - texels_away / texels_per_pixel.xxyy, 0.0, 1.0);
}
#elif defined(MIRROR)
out vec4 result;
#else
const float HALF_DEPTH = 0.05; // of a typical figure, in its own heights

// The key looks down on a figure more steeply than the atlas did, so the figure's depth lengthens its shadow.
// Returns the place, here or that far above or below, at which the figure covers the tile.
vec2 covered_near(vec2 place) {
    vec2 reach = vec2(0.0, HALF_DEPTH * abs(key_direction.z - sin(atlas_elevation)) * tile_pixels / tile_span);
    if (texel(atlas_paint, place).x > 0.0) return place;
    return texel(atlas_paint, place + reach).x > 0.0 ? place + reach : place - reach;
}
#endif

void main() {
    vec2 texels_per_pixel = fwidth(on_tile);
#if defined(SHADOW)
    vec2 place = covered_near(on_tile);
#else
    vec2 place = on_tile;
#endif
    vec4 paint = texel(atlas_paint, place), shape = 2.0 * texel(atlas_shape, place) - 1.0;
    // A dithered fade. The noise is fixed to the figure, so it does not crawl.
    if (paint.x * solidity <= cell_noise(ivec2(on_tile)).x) discard;

    vec3 point = position + 0.5 * span * shape.w * axes[2];
    vec3 albedo = paint.y < 0.25 ? dye : paint.y < 0.75 ? trim_colour : vec3(glow_albedo);
    vec3 normal = normalize(axes * shape.xyz);
    float emission = glow * atlas_glow * square(paint.z);
#if defined(GBUFFER)
    normal_and_glow = vec4(normal, emission);
    finish = finish_of_gloss(gloss);
    albedo_and_line = vec4(sqrt(albedo), LINE_SHARE * paint.w * min(lens.x, lens.y) / atlas_lens);
    edge_nearness = nearness(texels_per_pixel);
    depth = dot(point, camera_forward);
#elif defined(MIRROR)
    result = vec4(light_in_mirror(albedo, emission, point, normal), 1.0);
#else
    gl_FragDepth = (to_shadow * vec4(point, 1.0)).z;
#endif
}
#endif
