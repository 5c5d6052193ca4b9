// Sheets of coloured paper, stacked by depth and by tone, each with a pale cut edge and a soft shadow.
// The inks are the papers, from dark to light.
#include "medium.glsl"

const float SHEETS = 7.0; // between the camera and the sky
const float LAST = float(INKS - 1);
const int TAPS = 8;

// `round`, with each step spread over `width`.
float stepped(float value, float width) { return floor(value) + above(0.5, width, fract(value)); }

// The sketch without texture that is too fine for scissors: a bilateral filter (Tomasi and Manduchi, 1998).
// In clutter it crosses edges too, so that leaves merge into one sheet.
vec4 simplified(ivec2 pixel, float deviation, float plain) {
    vec4 here = texelFetch(sketch, pixel, 0), sum = here;
    float total = 1.0, radius = 0.013 * min(target_size.x, target_size.y);
    for (int tap = 0; tap < TAPS; tap++) {
        ivec2 texel = clamp(pixel + ivec2(round(radius * disc_point(tap, TAPS))), ivec2(0), ivec2(target_size) - 1);
        vec4 there = texelFetch(sketch, texel, 0);
        vec3 unlike = (there.xyz - here.xyz) * vec3(0.9 / deviation, 25.0, 2.5) * saturate(1.0 - 1.5 * plain);
        float weight = saturate(1.0 - dot(unlike, unlike));
        sum += weight * there;
        total += weight;
    }
    return sum / total;
}

// Returns which paper shows, its height, the accent, and the pale border round a costume.
vec4 prepare(ivec2 pixel, vec2 uv) {
    Study it = study(uv, 0.0045);
    vec4 level = read(levels, uv), simple = simplified(pixel, level.y, max(it.plain, 0.3) * (1.0 - it.lead));
    // Sheets are cut in waves, which on the ground shrink with distance.
    vec2 point = uv / in_uv(vec2(1.0));
    float waves = sin(7.0 * point.x + 23.0 * simple.y) + 0.5 * sin(17.0 * point.x - 37.0 * simple.y + 5.0 * point.y);
    float root = sqrt(min(simple.y, it.nearness + 0.1)), sheet = stepped(SHEETS * (root * (1.0 + 0.02 * waves) - level.w), 0.02);
    float tone = (tone_of(simple.x, level) - 0.5) * (1.0 - 0.6 * it.plain) + 0.012 * waves;
    tone += 0.33 * (1.0 - smoothstep(0.4, 2.4, radii_from_lead(uv) + 0.05 * waves)); // paler toward the lead

    // The sky, or a shader scene, is cut by its tones. A body is darker when nearer than the rest, and has a lit and a shaded side.
    float body = above(0.03, 0.03, simple.y);
    float tones = mix(7.0, 3.6, body), by_tone = stepped(tones * tone, min(0.03 + tones * it.slope, 1.0));
    float by_form = above(0.25 + 2.0 * it.plain, 0.1, simple.w) - sheet - 1.0;
    float paper = 0.5 * LAST + body * by_form + 1.0 + by_tone;
    paper = clamp(mix(paper, stepped(1.45 * LAST * it.tone, 0.25), it.lead), 0.0, LAST);

    float accent = above(0.4, 0.02 + it.slope, mix((simple.z - 0.6 * level.z) * smoothstep(0.1, 0.4, tone + 0.5), 1.3 * it.accent, it.lead));
    float height = 0.4 * root + 0.025 * (10.0 + mix(body * sheet - by_tone, 2.0, accent));
    return vec4(paper / LAST, mix(height, 0.68 + 0.012 * paper, max(it.lead, it.border)), accent, it.border);
}

vec3 paint(ivec2 pixel, vec2 uv) {
    vec4 sheet = paper_at(pixel), here = read(prepared, uv);
    float index = stepped(LAST * here.x, 0.6);
    vec3 colour = inks[0];
    for (int next = 1; next < INKS; next++) colour = mix(colour, inks[next], saturate(index - float(next - 1)));
    colour = mix(mix(colour, accent_ink, above(0.5, 0.6, here.z)), inks[INKS - 1], above(0.5, 0.5, here.w));
    colour = colour * (1.0 + 0.06 * sheet.x + 0.05 * sheet.z) + 0.04 * sheet.x;
    // The light is from above. It catches a sheet's cut edge, and leaves a shadow on the sheets below.
    float edge = saturate(45.0 * (here.y - read(prepared, uv - in_uv(vec2(0.001, 0.002))).y));
    float shadow = max(read(softened, uv - in_uv(vec2(0.006, 0.012))).y - here.y - 0.002, 0.0);
    return mix(mix(colour, inks[INKS - 1], 0.3 * edge), 0.75 * colour * (0.15 + inks[0]), 0.62 * shadow / (shadow + 0.02));
}
