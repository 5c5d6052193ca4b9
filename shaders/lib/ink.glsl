// Halftoning: a tone as a pattern of ink. The pattern is fixed to the frame, so it does not crawl.
#include "common.glsl"

uniform vec3 ink_colour;

const float SCREEN = 112.0; // cells across the frame's short side: coarse enough to survive H.264

// The share of the pixel that is inked, for a `tone` from 0 (none) to 1 (solid).
float fill(float tone, vec2 uv) {
    float short_side = min(target_size.x, target_size.y);
    float pixel = SCREEN / short_side;
    vec2 cell = mat2(0.7071, 0.7071, -0.7071, 0.7071) * ((uv - 0.5) * target_size * pixel); // rotated 45 degrees
    vec2 offset = fract(cell) - 0.5;
#if defined(FILL_HALFTONE)
    float inked = saturate(0.5 + (0.6 * sqrt(tone) - length(offset)) / pixel);
#elif defined(FILL_STIPPLE)
    vec3 fleck = cell_noise(ivec2(floor(cell)));
    float radius = 0.52 * sqrt(tone) * (0.65 + 0.6 * fleck.z);
    float inked = saturate(0.5 + (radius - length(offset - (fleck.xy - 0.5) * saturate(0.95 - 2.0 * radius))) / pixel);
#elif defined(FILL_FLAT)
    float inked = tone;
#else // hatching, which FILL_HOLLOW also uses for the ground
    float inked = saturate(0.5 + (0.5 * tone - abs(offset.y)) / pixel);
#endif
    // Marks smaller than a pixel fade to their mean tone.
    return mix(tone, inked, saturate(tone / pixel * 3.0) * saturate(2.0 - 3.5 * pixel));
}
