// Reads the textures that engine/modelling/material.py packs.
#include "common.glsl"

vec3 tint_of(vec4 texel) { return 2.0 * texel.rgb * texel.rgb; }
vec2 slopes_of(vec4 texel) { return 4.0 * (texel.xy - 128.0 / 255.0); }

// Texture coordinates, by projection along the axis that is nearest to the normal.
vec2 along_axes(vec3 point, vec3 normal) {
    vec3 size = abs(normal);
    return size.z >= max(size.x, size.y) ? point.xy : size.x >= size.y ? point.yz : point.xz;
}

// The coordinates of a second, turned copy of a flowing texture. The two cross, so their sum does not merely slide.
vec2 crossing(vec2 uv) { return mat2(-0.5, 0.58, -0.58, -0.5) * uv; }

// Tilts a normal by a height's slopes along u and v, with the frame taken from screen derivatives (Schueler 2013).
vec3 bumped(vec3 normal, vec2 slopes, mat2x3 position_steps, mat2 uv_steps) {
    mat2x3 perpendicular = mat2x3(cross(position_steps[1], normal), cross(normal, position_steps[0]));
    mat2x3 gradients = perpendicular * transpose(uv_steps) * sign(dot(perpendicular[0], position_steps[0]));
    float scale = inversesqrt(max(dot(gradients[0], gradients[0]), dot(gradients[1], gradients[1])) + 1e-30);
    return normalize(normal - scale * (gradients * slopes));
}
