// Blurs the mirror pass along the frame's vertical, since a rough floor stretches reflections toward the viewer.
#include "camera.glsl"
#include "common.glsl"

uniform sampler2D reflection;
uniform float mirror_blur; // radians

const int TAPS = 6;

vec4 shade(ivec2 pixel, vec2 uv) {
    // Neighbouring columns take turns between each other's taps, and bilinear sampling averages them.
    float offset = 0.25 + 0.5 * float(pixel.x & 1);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 reach = vec2((tap % 2 == 0 ? 0.5 : -0.5) * target_texel.x, mirror_blur / lens.y * ((float(tap) + offset) / float(TAPS) - 0.5));
        sum += read(reflection, uv + reach);
    }
    return sum / float(TAPS);
}
