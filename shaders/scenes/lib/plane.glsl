// Helpers for 2D drawing. A `heading` is a unit complex number, and `turned_by` is complex multiplication.
#include "common.glsl"

vec2 heading(float angle) { return vec2(cos(angle), sin(angle)); }
vec2 turned_by(vec2 v, vec2 turn) { return vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x); }
float turns_of(vec2 v) { return atan(v.y, v.x + 1e-9) / TAU; }

// A triangle wave: 0 at whole numbers, and 1 midway between them.
float zigzag(float x) { return 2.0 * abs(x - floor(x + 0.5)); }

// A cubic approximation of cos(TAU * turns), at a third of its cost.
float wave(float turns) {
    float t = zigzag(turns);
    return 1.0 - t * t * (6.0 - 4.0 * t);
}

// A periodic pulse that peaks near 1 just after each whole number, with a steep front and a long tail.
float swell(float turns) {
    float since = fract(turns);
    return smoothstep(0.0, 0.07, since) * pow4(1.0 - since) * 1.3;
}

// A Lorentzian: 1 at 0, a half at 1, and a long tail.
float falloff(float x) { return 1.0 / (1.0 + x * x); }

// The fraction of a pixel that a line covers. A line thinner than the pixel fades in proportion.
float stroke(float distance, float width, float pixel) {
    return saturate((0.5 * max(width, pixel) - abs(distance)) / pixel + 0.5) * min(width / pixel, 1.0);
}

// Lines at whole numbers of `x`, fading to their mean where too dense to resolve. Widths are in units of `x`.
float ruling(float x, float width, float pixel) {
    return mix(width, stroke(0.5 * zigzag(x), width, pixel), saturate(2.0 - 4.0 * pixel));
}
