// A woodcut: solid black and bone, carved lines between them, and one colour for what glows.
// The inks are black and bone.
#include "medium.glsl"

const float LINES = 80.0; // across the frame's short side

// Returns the tone and the accent.
vec4 prepare(ivec2 pixel, vec2 uv) {
    Study it = study(uv, 0.0036);
    float tone = it.tone - 1.5 * it.detail;
    // A line is bone on black and black on bone, so that no silhouette is lost.
    float line = max(it.outline, 0.55 * it.crease);
    tone = mix(tone, above(0.56, -0.04, it.tone), line);
    return vec4(tone, it.accent * smoothstep(0.1, 0.4, tone) * above(1.3, -0.4, it.tone), 0.0, 0.0);
}

vec3 paint(ivec2 pixel, vec2 uv) {
    vec4 sheet = paper_at(pixel), here = read(prepared, uv);
    vec2 point = (uv - 0.5) / in_uv(vec2(1.0));
    float bend = abs(fract(0.9 * point.x + 0.5 * point.y) - 0.5);
    float phase = LINES * (point.y + 0.28 * point.x + 0.035 * smoothstep(0.0, 0.5, bend)) + 1.1 * sheet.z;
    // Lines of under three pixels fade to their mean tone.
    float pitch = min(target_size.x, target_size.y) / LINES, sharp = saturate(pitch - 2.0);
    float groove = mix(0.5, abs(2.0 * fract(phase) - 1.0), sharp), width = max(2.2 / pitch, 1.0 - sharp);
    float cover = (here.x - 0.43) / 0.16 + 0.4 * sheet.y + 0.25 * sheet.x;
    vec3 colour = overprint(inks[0], inks[1], above(groove, width, cover));
    colour = overprint(colour, accent_ink, above(groove, width, (here.y - 0.16) / 0.32));
    return colour * (1.0 + 0.08 * sheet.x) + 0.03 * sheet.x;
}
