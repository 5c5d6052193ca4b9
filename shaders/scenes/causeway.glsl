/* card
family = "tiling"
about = "A pavement of columns that heaves up into one lit peak."
consumes = ["low", "mid", "high", "beat", "tension", "lattice", "parts"]
suits = { angular = 0.65, intricate = 0.6, solid = 0.7, electronic = 0.75 }
tags = ["geometric", "pixels"]
tension = 0.7
repertoire = 0

[params]
width = { range = [0.22, 0.44], default = 0.3, about = "Of a column.", drive = "intricate", swing = -0.4 }
summit = { range = [0.7, 1.7], default = 1.25, about = "The height of the peak.", drive = "tension", swing = 0.7 }
surge = { range = [0, 0.25], default = 0.12, about = "Waves sent out a step.", rate = true, clock = "steps" }
*/
#include "lib/pigment.glsl"

const float SLANT = 0.5;                  // the ground's foreshortening
const float FOOT = 0.8, STEEPNESS = 1.7;  // of the peak, whose foot is that far below the subject
const float WAVE = 0.3, ROUGHNESS = 0.06; // the most that each adds to a height

// The distance that a wave travels to reach a place. The song's lattice sets the shape of its front.
float wave_distance(vec2 place, float radius, float chance) {
    if (lattice == LATTICE_GRID) return 0.75 * (abs(place.x) + abs(place.y));
    if (lattice == LATTICE_STRATA) return 0.7 * abs(place.x * 0.6 + place.y) + 0.4 * radius;
    if (lattice == LATTICE_SCATTER) return radius + 0.5 * chance;
    return lattice == LATTICE_SPIRAL ? radius + 1.1 * place.x * place.y / (radius * radius + 0.3) : radius;
}

struct Column {
    vec3 random;
    float radius, mound, crest; // its distance from the peak, and the peak's and the wave's weights in its height
    vec2 from_top;              // to the pixel; x is in half widths
    float depth, covered;       // half the height of its top there, and the share of the pixel that it fills
};

float rounding() { return step(0.55, roundness); }
float half_width() { return param.width * mix(0.47, 0.345, rounding()); }

Column column_in(float row, vec2 p, float pixel) {
    float stagger = fract(0.5 * row), file = floor(p.x / param.width - stagger + 0.5);
    vec2 place = vec2(file + stagger, 0.5 * row) * param.width;
    vec3 random = cell_noise(ivec2(file + floor(997.0 * place_seed.x), row));
    float radius = length(place), mound = falloff(STEEPNESS * radius);
    float crest = square(0.5 + 0.5 * wave(0.36 * wave_distance(place, radius, random.y) - phase.surge)) * falloff(0.25 * radius);
    float height = param.summit * mound * (0.75 + 0.2 * random.x + 0.05 * strokes.x) + mix(0.3, 1.0, tension) * WAVE * crest + ROUGHNESS * random.x;
    vec2 from_top = vec2((p.x - place.x) / half_width(), p.y - SLANT * place.y - height);
    float depth = SLANT * half_width() * mix(1.0 - abs(from_top.x), sqrt(saturate(1.0 - square(from_top.x))), rounding());
    float covered = cover((abs(from_top.x) - 1.0) * half_width(), pixel) * cover(from_top.y - depth, 1.2 * pixel);
    return Column(random, radius, mound, crest, from_top, depth, covered);
}

vec4 painted(Column it, float pixel) {
    float sunward = -subject_side() * it.from_top.x, down = max(-it.from_top.y - it.depth, 0.0);
    float sunny = mix(cover(-sunward * half_width(), pixel), 0.5 + 0.5 * sunward, rounding());
    float prominence = 0.46 * falloff(0.55 * it.radius) + 0.42 * it.mound + 0.28 * it.crest + 0.05 * it.random.y;
    float tone = pale() ? 1.04 - 0.75 * prominence : 0.1 + prominence;
    float lit = step(it.random.z, (0.15 + 0.4 * tension) * square(it.mound) + 0.015 * tension * falloff(0.6 * it.radius) + step(it.radius, 0.1));
    float sunk = saturate(down * (3.2 - 2.6 * it.mound)) * (pale() ? 0.4 : 0.8);
    vec4 wall = paint(tone * mix(pale() ? 0.8 : 0.55, 0.92, sunny), 0.35 * (1.0 - sunny) + sunk, 0.0, 0.0);
    if (!printed) wall = mix(wall, paint(tone, 0.3 * (1.0 - sunny), 1.0, 0.0), 0.7 * lit * square(saturate(1.0 - 4.0 * down)));
    vec4 top = paint(graded(tone, 0.04 * sunward), 0.0, lit, lit * (0.2 + it.crest + mix(accent.y, 1.5 * strokes.z, step(0.5, it.random.y))));
    top.x += 0.12 * cover(it.from_top.y + it.depth - 0.008, pixel);
    return mix(wall, top, cover(-it.from_top.y - it.depth, 1.2 * pixel));
}

vec4 scene(Point at) {
    vec2 p = at.p + vec2(0.0, FOOT);
    // The nearest row that could rise to this pixel: a bound on the heights there, tightened twice.
    float pitch = 0.5 * SLANT * param.width, aside = max(abs(p.x) - 0.5 * param.width, 0.0), highest = param.summit + WAVE + 0.2;
    for (int pass = 0; pass < 2; pass++) {
        float radius = length(vec2(aside, max(max(p.y - highest, -p.y - 0.2), 0.0) / SLANT));
        highest = param.summit * falloff(STEEPNESS * radius) + WAVE * falloff(0.25 * radius) + ROUGHNESS + pitch;
    }
    float row = floor((p.y - highest) / pitch), last = p.y / pitch + 2.0, clear = 1.0;
    vec4 canvas = vec4(0.0), air = paint(ground_tone(0.08 + 0.16 * falloff(0.4 * p.x)));
    while (row < last && clear > 0.01) {
        Column found;
        do found = column_in(row++, p, at.pixel);
        while (found.covered == 0.0 && row < last);
        // Mist behind the peak separates it from the pavement.
        float mist = 0.85 * smoothstep(0.0, 2.2, row * pitch);
        canvas += clear * found.covered * mix(painted(found, at.pixel), air, mist);
        clear *= 1.0 - found.covered;
    }
    canvas += clear * mix(paint(pale() ? 0.6 : 0.05, 0.7, 0.0, 0.0), air, 0.85 * smoothstep(0.0, 2.2, p.y));
    return vec4(developed(canvas, at.uv), 1.0);
}
