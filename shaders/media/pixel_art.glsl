// A coarse grid fixed to the frame, a small palette, ordered dither and dark outlines.
// The inks are three ramps from dark to light: the shade's, the light's and the accent's.
#include "medium.glsl"

const int STEPS = INKS / 3;

// The 4x4 Bayer matrix, from 0 to 1.
float bayer(ivec2 cell) {
    ivec2 bits = ivec2(cell.x ^ cell.y, cell.y);
    return (float((bits.x & 1) << 3 | (bits.y & 1) << 2 | (bits.x & 2) | (bits.y & 2) >> 1) + 0.5) / 16.0;
}

// Returns the colour of a cell. It starts from the mean over the cell, so that thin things do not twinkle.
vec4 prepare(ivec2 cell, vec2 uv) {
    vec3 colour = vec3(0.0);
    for (int tap = 0; tap < 9; tap++) colour += read(source, uv + vec2(tap % 3 - 1, tap / 3 - 1) * target_texel / 3.0).rgb / 9.0;
    Study it = study(uv, 1.0 / min(target_size.x, target_size.y));
    // Only even areas are dithered, as an artist keeps the edges of sprites clean.
    float dither = (bayer(cell) - 0.5) * above(0.065, -0.07, it.slope);

    float tone = mix(square(lightness_of(colour)), it.tone, 0.55) - 0.6 * it.detail;
    tone *= 1.0 - 0.4 * smoothstep(0.15, 0.5, it.outline) - 0.4 * smoothstep(0.75, 0.95, it.outline);
    int level = clamp(int(float(STEPS) * tone + 0.6 * dither), 0, STEPS - 1);

    // A colour between the shade and the light takes the light's ramp if it is bright.
    vec2 toward_light = chroma_of(inks[2 * STEPS - 3]) - chroma_of(inks[STEPS - 3]);
    vec2 between = 0.5 * (chroma_of(inks[2 * STEPS - 3]) + chroma_of(inks[STEPS - 3]));
    float warmth = dot(chroma_of(colour) / (peak(colour) + 0.1) - 0.5 * between, toward_light) / (length(toward_light) + 0.01);
    int ramp = it.accent + 0.12 * dither > 0.3 ? 2 : int(warmth + 0.6 * (tone - 0.52) + 0.08 * dither > 0.0);
    return vec4(inks[STEPS * ramp + level], 1.0);
}

// A pixel that straddles two cells takes its share of each.
vec3 paint(ivec2 pixel, vec2 uv) {
    vec2 grid = vec2(textureSize(prepared, 0)), point = uv * grid, border = round(point);
    return read(prepared, (border + clamp((point - border) * target_size / grid, -0.5, 0.5)) / grid).rgb;
}
