// What the transitions share. Each joins two finished pictures, and equals `outgoing` at progress 0 and `incoming` at 1.
#include "common.glsl"

uniform sampler2D outgoing, incoming; // sRGB
uniform float progress;
uniform vec2 both_show; // the span of progress outside which only one of the two has been drawn
uniform float way;      // 1 if the camera turns to the right, and -1 if to the left
uniform float flatness; // 1 in a world of inks or paper, which has no blur or glow
uniform vec2 extent;    // half the frame's width and height, in halves of its short side

// Squares stand in for linear light: near enough for mixing, and exactly undone. Beyond its edges, a picture is mirrored.
vec3 light_at(sampler2D picture, vec2 uv) {
    vec3 level = read(picture, abs(uv - 2.0 * round(0.5 * uv))).rgb;
    return level * level;
}

vec4 shown(vec3 light) { return vec4(sqrt(max(light, 0.0)), 1.0); }
