// Light shafts: a radial blur of the bright sky about the key light (Mitchell 2007).
#include "common.glsl"

uniform sampler2D highlights;
uniform vec2 key_uv;
uniform vec3 halo_colour;
uniform float shaft_power;

const int STEPS = 12;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec2 toward = key_uv - uv;
    float distance = length(toward * target_size / min(target_size.x, target_size.y));
    float shafts = 0.0;
    for (int index = 0; index < STEPS; index++)
        shafts += read(highlights, uv + toward * (float(index) + 0.5) / float(STEPS)).a;
    return vec4(halo_colour * shafts * shaft_power * 0.75 / float(STEPS) / (1.0 + 2.0 * distance), 1.0);
}
