// A medium redraws the lit picture, in sRGB, by two functions. `prepare` runs at about half size, and returns
// four values from 0 to 1. `paint` runs on every pixel, and reads them from `prepared`, or blurred from `softened`.
#include "lead_oval.glsl"
#include "lightness.glsl"
#include "surface_kind.glsl"

uniform sampler2D source; // the lit picture
uniform sampler2D sketch, levels, clutter, paper, prepared, softened; // each is described in its file in post/
uniform vec3 accent_ink, inks[INKS];
uniform float exposure;

const float CONTRAST = 0.21; // of tone, for one deviation of lightness

struct Study {
    float tone;      // about 0 to 1, and 0.5 where the picture is as light as its surroundings
    float nearness;  // 1 at the camera, 0.5 at the subject, 0 in the sky or in a shader scene
    float accent;    // how far it glows in the accent's hue, more than its surroundings
    float outline;   // 1 just outside a silhouette
    float crease;    // 1 where a surface folds
    float detail;    // positive on the dark side of an edge in the picture, and negative on its light side
    float slope;     // how much the tone or the accent changes over the width of a line
    float plain;     // 1 in clutter such as foliage, which should be simplified
    float lead;      // 1 on a costume
    float border;    // 1 just outside it
    float relief;    // 1 if the picture has depths, and 0 if not
};

// A length in units of the frame's short side, as uv.
vec2 in_uv(vec2 offset) { return offset * min(target_size.x, target_size.y) * target_texel; }

// Mostly relative to the levels, so that a night and a noon both use every ink. Black stays dark.
float tone_of(float lightness, vec4 level) {
    return 0.53 + CONTRAST * (lightness - level.x) / level.y - 0.45 * max(0.6 - lightness, 0.0);
}

// The greatest difference of nearness around `uv`, which is the whole height of a silhouette there.
float nearness_range(vec2 uv, float reach, float here) {
    vec2 size = vec2(textureSize(sketch, 0)), range = vec2(here);
    vec2 away = in_uv(vec2(reach)) * size + 1.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 point = uv * size + away * (2.0 * vec2(tap & 1, tap >> 1) - 1.0);
        float there = texelFetch(sketch, ivec2(clamp(point, vec2(0.0), size - 1.0)), 0).y;
        range = vec2(min(range.x, there), max(range.y, there));
    }
    return range.y - range.x;
}

// `reach` is the width of lines, in units of the frame's short side.
Study study(vec2 uv, float reach) {
    vec2 across = in_uv(reach * vec2(0.92, 0.38)), down = in_uv(reach * vec2(-0.38, 0.92));
    vec4 here = read(sketch, uv), level = read(levels, uv);
    vec4 right = read(sketch, uv + across), left = read(sketch, uv - across);
    vec4 below = read(sketch, uv + down), over = read(sketch, uv - down);
    vec4 wide = 0.5 * (right + left) - here, tall = 0.5 * (below + over) - here, around = 0.5 * (wide + tall);
    // Against the whole height of the silhouette, a gap is a coverage, and so is antialiased.
    // On a plane it is under a quarter, however steeply that recedes.
    float gap = max(max(right.y, left.y), max(below.y, over.y)) - here.y, height = max(nearness_range(uv, reach, here.y), gap);
    float fold = max(abs(wide.w), abs(tall.w)), gain = CONTRAST / level.y;
    vec4 slope = 0.5 * max(abs(right - left), abs(below - over));
    // Clutter would turn to noise, so it loses its lines and its detail, except at the subject's distance.
    float lead = smoothstep(0.3, 0.42, here.y - COSTUME_LIFT), by_lead = smoothstep(0.2, 0.35, here.y + gap - COSTUME_LIFT);
    float aura = (1.0 - lead) * (1.0 - smoothstep(0.35, 1.25, radii_from_lead(uv)));
    float subject = max(1.0 - smoothstep(0.02, 0.08, abs(here.y + max(gap, 0.0) - 0.5)), by_lead);
    float plain = max(read(clutter, uv).x * (1.0 - subject), aura * (1.0 - by_lead)), lined = 1.0 - 0.75 * plain;
    // Far clutter also fades toward a light tone, as if in mist.
    float tone = mix(tone_of(here.x + 0.6 * plain * around.x, level), 0.68, 0.55 * plain * (1.0 - smoothstep(0.15, 0.5, here.y)));
    // A costume is toned by itself, against an even light ground.
    tone = mix(mix(tone, 0.76, 0.62 * aura), 1.15 * here.x - 0.5, lead);
    return Study(
        tone,
        here.y - COSTUME_LIFT * lead,
        (here.z + 0.4 * around.z - 0.6 * level.z * (1.0 - lead)) * (1.0 - 0.8 * aura),
        lined * mix(0.8, 1.0, subject) * saturate(1.6 * gap / (height + 1e-4) - 0.35) * smoothstep(0.012, 0.06, height),
        square(lined) * smoothstep(0.1, 0.45, fold) * smoothstep(0.1, 0.4, here.y),
        lined * gain * around.x,
        max(gain * slope.x, slope.z),
        plain,
        lead,
        by_lead * (1.0 - lead),
        saturate(10.0 * level.w));
}

// The paper under a pixel, with each channel centred on 0.
vec4 paper_at(ivec2 pixel) { return texelFetch(paper, pixel, 0) - 0.5; }

// 0 below `limit` and 1 above it, over a range of `width`.
float above(float limit, float width, float value) { return saturate(0.5 + (value - limit) / width); }

// `ink` over a share `cover` of a pixel. It mixes squares, about linear light, so that fine lines have one tone at any size.
vec3 overprint(vec3 beneath, vec3 ink, float cover) { return sqrt(mix(beneath * beneath, ink * ink, cover)); }

vec4 prepare(ivec2 pixel, vec2 uv);
vec3 paint(ivec2 pixel, vec2 uv);

vec4 shade(ivec2 pixel, vec2 uv) {
#if defined(PREPARE)
    return clamp(prepare(pixel, uv), 0.0, 1.0);
#else
    return vec4(paint(pixel, uv) * sqrt(exposure), 1.0); // the root stands for the sRGB curve
#endif
}
