// Sheets of coloured paper, stacked by depth and by tone, each with a pale cut edge and a soft shadow.
// The inks are the papers, from dark to light.
#include "medium.glsl"

const float SHEETS = 12.0; // between the camera and the sky
const float REACH = 0.003, ACCENT = 0.42;
const float LAST = float(INKS - 1);
const int TAPS = 8;

// `round`, with each step spread over `width`.
float stepped(float value, float width) { return floor(value) + above(0.5, width, fract(value)); }

// The sketch without texture that is too fine for scissors: a bilateral filter (Tomasi and Manduchi, 1998).
vec4 simplified(ivec2 pixel, float deviation) {
    vec4 here = texelFetch(sketch, pixel, 0), sum = here;
    float total = 1.0, radius = 0.018 * min(target_size.x, target_size.y);
    for (int tap = 0; tap < TAPS; tap++) {
        ivec2 texel = clamp(pixel + ivec2(round(radius * disc_point(tap, TAPS))), ivec2(0), ivec2(target_size) - 1);
        vec4 there = texelFetch(sketch, texel, 0);
        vec3 unlike = (there.xyz - here.xyz) * vec3(0.9 / deviation, 25.0, 2.5);
        float weight = saturate(1.0 - dot(unlike, unlike));
        sum += weight * there;
        total += weight;
    }
    return sum / total;
}

// Returns which paper shows, its height, the accent, and how steeply they change.
vec4 prepare(ivec2 pixel, vec2 uv) {
    Study it = study(uv, REACH);
    vec4 level = read(levels, uv), simple = simplified(pixel, level.y);
    // Sheets are cut in waves, which on the ground shrink with distance.
    vec2 point = uv / in_uv(vec2(1.0));
    float waves = sin(7.0 * point.x + 23.0 * it.nearness) + 0.5 * sin(17.0 * point.x - 37.0 * it.nearness + 5.0 * point.y);
    float sheet = stepped(SHEETS * it.nearness * (1.0 + 0.04 * waves), 0.04) / SHEETS;
    // Where there are depths they choose the paper too, and the nearest sheets are the darkest.
    float bodies = it.relief * min(sheet * SHEETS, 1.0), tone = tone_of(simple.x, level) + 0.012 * waves;
    float paper = saturate(0.55 + mix(1.2, 0.85, bodies) * (tone - 0.5) - 0.9 * (sheet - 0.36 * bodies));
    float accent = (simple.z - 0.6 * level.z) * smoothstep(0.1, 0.4, it.tone);
    float by_tone = 1.0 - stepped(LAST * paper, min(0.02 + LAST * it.slope, 1.0)) / LAST;
    float height = 0.6 * sheet + 0.3 * sqrt(it.nearness) + 0.2 * by_tone + 0.05 * above(ACCENT, 0.004 + it.slope, accent);
    return vec4(paper, height, accent, it.slope);
}

vec3 paint(ivec2 pixel, vec2 uv) {
    vec4 sheet = paper_at(pixel), here = read(prepared, uv);
    float width = (0.002 + here.w) / (REACH * min(target_size.x, target_size.y)); // of one pixel
    float index = stepped(LAST * here.x, min(LAST * width, 1.0));
    vec3 colour = inks[0];
    for (int next = 1; next < INKS; next++) colour = mix(colour, inks[next], saturate(index - float(next - 1)));
    colour = mix(colour, accent_ink, above(ACCENT, width, here.z));
    colour = colour * (1.0 + 0.06 * sheet.x + 0.05 * sheet.z) + 0.04 * sheet.x;
    // The light is from the upper left. A sheet is shaded under a higher one there, and its edge is lit above a lower one.
    float higher = read(softened, uv - in_uv(vec2(0.008, 0.013))).y - here.y;
    float shadow = max(higher - 0.004, 0.0); // less the error of 8 bits
    colour = mix(colour, inks[INKS - 1], 0.3 * saturate(-30.0 * higher) * smoothstep(0.04, 0.15, here.w));
    return mix(colour, 0.75 * colour * (0.15 + inks[0]), 0.8 * shadow / (shadow + 0.04));
}
