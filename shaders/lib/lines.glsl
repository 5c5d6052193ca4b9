// Lines drawn in a shader, with edges as smooth as a pixel's `footprint` needs.
#include "common.glsl"

// The share of a pixel that lines one unit apart cover. Far off, it settles to their mean and does not shimmer.
float lines(float across, float width, float footprint) {
    float distance = abs(fract(across + 0.5) - 0.5);
    float drawn = max(width, footprint);
    return mix(saturate(0.5 + (0.5 * drawn - distance) / footprint) * width / drawn, width, saturate(2.0 * footprint - 0.6));
}

float line(float across, float width, float footprint) {
    float drawn = max(width, footprint);
    return saturate(0.5 + (0.5 * drawn - abs(across)) / footprint) * width / drawn;
}
