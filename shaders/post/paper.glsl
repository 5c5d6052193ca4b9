// The sheet that media are drawn on, made once. It is fixed to the frame, and measured by its short side.
// Each channel has a mean of 0.5: the paper's tooth and fibres, the hairs of a dry brush, and two cloudy fields.
#include "common.glsl"

// Three fields of value noise, from -0.5 to 0.5.
vec3 value_noise(vec2 point) {
    ivec2 cell = ivec2(floor(point));
    vec2 share = smoothstep(0.0, 1.0, fract(point));
    vec3 above = mix(cell_noise(cell), cell_noise(cell + ivec2(1, 0)), share.x);
    vec3 below = mix(cell_noise(cell + ivec2(0, 1)), cell_noise(cell + 1), share.x);
    return mix(above, below, share.y) - 0.5;
}

vec2 turned(vec2 point, float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point; }

vec4 shade(ivec2 pixel, vec2 uv) {
    vec2 point = (uv - 0.5) * target_size / min(target_size.x, target_size.y);
    vec3 clouds = vec3(0.0);
    for (int octave = 0; octave < 5; octave++)
        clouds += value_noise(turned(point, float(octave + 1)) * 6.0 * pow(2.2, float(octave))) * 0.6 * pow(0.52, float(octave));

    // Nothing is finer than 2.5 pixels at 720p, which H.264 would blur at one keyframe and not at the next.
    float tooth = 0.5 * value_noise(turned(point, 0.6) * 280.0).x + 0.3 * value_noise(turned(point, 2.0) * 130.0).y;
    for (int layer = 0; layer < 3; layer++) {
        vec2 along = turned(point + 0.02 * clouds.yz, 1.1 * float(layer) + 0.3);
        tooth += 0.4 * smoothstep(0.33, 0.48, value_noise(along * vec2(34.0, 280.0)).z) - 0.025;
    }

    vec2 stroke = turned(point + 0.05 * value_noise(3.0 * point).xy, 0.45);
    float hairs = 0.65 * value_noise(stroke * vec2(12.0, 240.0)).x + 0.45 * value_noise(stroke * vec2(5.0, 60.0)).y;
    return 0.5 + vec4(tooth, hairs, clouds.xy);
}
