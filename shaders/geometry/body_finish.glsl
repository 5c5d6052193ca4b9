// The materials of a body. Only the first has a texture, projected along the piece's own axes so that it moves with it.
#include "material.glsl"

uniform vec4 finish_colours[2]; // alpha is the share of the paint that the colour replaces
uniform vec4 finish_terms[2];   // roughness, metal and translucency
uniform vec2 finish_tiling;
uniform sampler2D finish_tint, finish_slopes;

struct Finished {
    vec3 albedo, normal;
    vec4 terms;
};

Finished finished(vec3 paint, float material, vec3 position, vec3 normal, vec3 on_piece, vec3 piece_normal) {
    bool is_main = material < 0.5;
    vec4 own = is_main ? finish_colours[0] : finish_colours[1], terms = is_main ? finish_terms[0] : finish_terms[1];
    // A metal reflects only its own colour, so dark paint is lightened for it.
    Finished result = Finished(mix(mix(paint, sqrt(paint), terms.y), own.rgb, own.a), normal, terms);
#if defined(TEXTURED)
    vec2 uv = along_axes(on_piece, piece_normal) * finish_tiling;
    vec4 texel = texture(finish_tint, uv);
    result.albedo *= is_main ? tint_of(texel) : vec3(1.0);
    result.terms.x *= is_main ? 2.0 * texel.a : 1.0;
#endif
#if defined(RELIEF)
    vec2 slopes = float(is_main) * slopes_of(texture(finish_slopes, uv));
    result.normal = bumped(normal, slopes, mat2x3(dFdx(position), dFdy(position)), mat2(dFdx(uv), dFdy(uv)));
#endif
    return result;
}
