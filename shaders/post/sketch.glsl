// What a medium needs to know of the lit picture: its lightness, nearness, accent and facing.
#include "camera.glsl"
#include "lightness.glsl"
#include "surface_kind.glsl"
#include "warp.glsl"

uniform sampler2D source, depths, normals, finishes;
uniform vec3 accent_ink;
uniform float on_plane; // 1 if the ground plane is behind the bodies

// 1 at the camera, 0.5 at the subject and 0 in the sky, so that it suits a place of any size.
vec4 nearness_of(vec4 depth) {
    float subject = max(focus_distance, NEAR);
    return subject / (subject + depth);
}

// How far a colour is a vivid one of the accent's hue.
float accent_of(vec3 colour) {
    vec2 chroma = chroma_of(colour), wanted = chroma_of(accent_ink);
    float along = dot(chroma, wanted) / (length(wanted) + 0.02);
    return saturate(2.2 * along) * smoothstep(0.8, 0.95, along / (length(chroma) + 1e-3));
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 colour = read(source, uv).rgb;
    vec2 at = warped(uv);
    // The four texels of the G-buffer that are nearest, which antialias its silhouettes.
    ivec2 size = textureSize(depths, 0), first = clamp(ivec2(at * vec2(size) - 0.5), ivec2(0), size - 2);
    vec4 depth = vec4(
        texelFetch(depths, first, 0).x, texelFetch(depths, first + 1, 0).x,
        texelFetch(depths, first + ivec2(1, 0), 0).x, texelFetch(depths, first + ivec2(0, 1), 0).x);
    bvec4 is_body = greaterThan(depth, vec4(0.0));
    vec4 nearness = mix(on_plane * nearness_of(vec4(depth_of_ground(ray_at(at)))), nearness_of(depth), is_body);
    // A costume is lifted in front of everything, which outlines it all round.
    vec2 kinds = vec2(texelFetch(finishes, first, 0).w, texelFetch(finishes, first + 1, 0).w);
    nearness += COSTUME_LIFT * 0.5 * (is_costume(kinds.x) * float(is_body.x) + is_costume(kinds.y) * float(is_body.y));
    // Normals are stale where there is no body.
    vec3 slant = 0.8 * camera_right + 0.6 * camera_up;
    vec2 facing = slant * mat2x3(texelFetch(normals, first, 0).xyz, texelFetch(normals, first + 1, 0).xyz);
    facing = mix(slant.zz, facing, is_body.xy);
    return vec4(lightness_of(colour), dot(nearness, vec4(0.25)), accent_of(colour), dot(facing, vec2(0.5)));
}
