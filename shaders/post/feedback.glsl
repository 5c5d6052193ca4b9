// Trails and motion blur: mixes the previous frame into this one.
#include "common.glsl"

uniform sampler2D picture, history;
uniform float trail_kept, blur_kept;
uniform float trail_sign; // 1 if bright things leave trails, and -1 in a pale world, where dark things do

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 now = texelFetch(picture, pixel, 0);
    vec3 before = texelFetch(history, pixel, 0).rgb;
    vec3 kept = mix(vec3(blur_kept), vec3(max(blur_kept, trail_kept)), step(0.0, trail_sign * (before - now.rgb)));
    return vec4(mix(now.rgb, before, kept), now.a);
}
