// Antialiased procedural lines. `footprint` is a pixel's width in the units of `across`.
#include "common.glsl"

// The fraction of a pixel covered by lines one unit apart. When they are too dense to resolve, it fades to their mean.
float lines(float across, float width, float footprint) {
    float distance = abs(fract(across + 0.5) - 0.5);
    float drawn = max(width, footprint);
    return mix(saturate(0.5 + (0.5 * drawn - distance) / footprint) * width / drawn, width, saturate(2.0 * footprint - 0.6));
}

float line(float across, float width, float footprint) {
    float drawn = max(width, footprint);
    return saturate(0.5 + (0.5 * drawn - abs(across)) / footprint) * width / drawn;
}
