// What a medium needs to know of the lit picture: its lightness, nearness, accent and facing.
#include "camera.glsl"
#include "lightness.glsl"
#include "warp.glsl"

uniform sampler2D source, depths, normals;
uniform vec3 accent_ink;
uniform float on_plane; // 1 if the ground plane is behind the bodies

// 1 at the camera, 0.5 at the subject and 0 in the sky, so that it suits a place of any size.
float nearness_of(float depth) {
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
    vec2 at = warped(uv), size = vec2(textureSize(depths, 0));
    vec3 slant = 0.8 * camera_right + 0.6 * camera_up;
    vec2 behind = vec2(on_plane * nearness_of(depth_of_ground(ray_at(at))), slant.z), form = vec2(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 point = (at + (vec2(tap & 1, tap >> 1) - 0.5) * 0.5 * target_texel) * size;
        ivec2 texel = ivec2(clamp(point, vec2(0.0), size - 1.0));
        float depth = texelFetch(depths, texel, 0).x;
        form += 0.25 * (depth > 0.0 ? vec2(nearness_of(depth), dot(texelFetch(normals, texel, 0).xyz, slant)) : behind);
    }
    return vec4(lightness_of(colour), form.x, accent_of(colour), form.y);
}
