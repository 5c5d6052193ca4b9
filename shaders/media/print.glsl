// A screen print: flat inks, the song's fill between each and the next, and outlines.
// The inks are the tones from dark to light, the paper among them, and last the ink of the lines.
#include "ink.glsl"
#include "medium.glsl"

const float LAST = float(INKS - 2);

// Returns the tone, the lines and the accent.
vec4 prepare(ivec2 pixel, vec2 uv) {
    Study it = study(uv, 0.0024);
    float line = max(it.outline, 0.6 * it.crease);
    float tone = 0.53 + 1.5 * (it.tone - 0.5) - 0.9 * it.detail;
    return vec4(tone, line, it.accent * smoothstep(0.1, 0.4, it.tone), 0.0);
}

// The song's fill, closing to solid ink. A flat fill has one tint between paper and ink.
float screened(float tone, vec2 uv) {
#if defined(FILL_FLAT)
    return 0.5 * (above(0.2, 0.1, tone) + above(0.8, 0.1, tone));
#else
    return max(fill(tone, uv), above(0.9, 0.2, tone));
#endif
}

vec3 paint(ivec2 pixel, vec2 uv) {
    vec4 sheet = paper_at(pixel), here = read(prepared, uv);
    // Each ink is solid over part of its range, and then thins out over the next lighter one.
    float tone = LAST * here.x;
    tone = floor(tone) + 1.0 - screened(above(0.5, -0.55, fract(tone)), uv);
    vec3 colour = inks[0];
    for (int index = 1; index < INKS - 1; index++) colour = overprint(colour, inks[index], saturate(tone - float(index - 1)));
    colour = overprint(colour, accent_ink, screened(above(0.33, 0.3, here.z), uv));
    colour = overprint(colour, inks[INKS - 1], above(0.45, 0.5, here.y));
    return colour + 0.035 * sheet.x;
}
