// A colour model that works in every world: it becomes light in lit worlds, and flat inks in printed ones.
#include "plane.glsl"

uniform vec3 ridge_colour;

// Paints are vectors, so a scene mixes them as it draws, and converts to a colour once, with `developed`.
//   tone:   0 to 1, from the deepest shade to the palest light
//   shadow: 0 to 1; it darkens a lit world, and is the ink's fill in a printed one
//   tint:   the share of the accent
//   gleam:  extra brightness, which printed worlds ignore
vec4 paint(float tone, float shadow, float tint, float gleam) { return vec4(tone, shadow, tint, gleam); }
vec4 paint(float tone) { return vec4(tone, 0.0, 0.0, 0.0); }

// `even + change` in a lit world, and a flat `even` in a printed one.
float graded(float even, float change) { return printed ? even : even + change; }

// The direction of the key light in the frame.
vec2 key_side() { return normalize(vec2(2.5 * dot(key_direction, camera_right), 0.8)); }

// 1 if the subject stands to the right, and -1 if to the left. Unlike the sign of the shift, it holds for the shot.
float subject_side() { return sign(dot(fill_direction, camera_right)); }

bool upright_frame() { return frame_extent.y > 1.01 * frame_extent.x; }

// Whether the sky is bright. The background should then be bright too, and the subject dark.
bool pale() { return dot(sky_colour, LUMA) > 0.3; }

// The background's tone, given its tone in a dark world.
float ground_tone(float dark) { return pale() ? (printed ? 1.0 : 0.8 + 0.6 * dark) : dark; }

vec3 lighter(vec3 a, vec3 b) { return dot(a - b, LUMA) > 0.0 ? a : b; }
vec3 darker(vec3 a, vec3 b) { return dot(a - b, LUMA) > 0.0 ? b : a; }

// The song's palette, mixed with the shot's sky colours. In a printed world, a ramp of its inks.
vec3 tone_colour(float tone) {
    vec3 stops[5]; // square roots, for a perceptually even blend
    if (printed) {
        vec3 dull = darker(body_colour, horizon_colour), bright = lighter(body_colour, horizon_colour);
        stops = vec3[](sqrt(ink_colour), sqrt(darker(ridge_colour, dull)), sqrt(lighter(zenith_colour, dull)), sqrt(trim_colour), sqrt(bright));
    } else {
        vec3 world[5] = vec3[](0.25 * zenith_root, 0.8 * zenith_root, sky_root, horizon_root, sqrt(key_colour / peak(key_colour)));
        for (int stop = 0; stop < 5; stop++) stops[stop] = mix(sqrt(ramp_colours[stop]), world[stop], 0.55);
    }
    vec3 root = stops[0];
    for (int stop = 1; stop < 5; stop++) root = mix(root, stops[stop], saturate(4.0 * tone - float(stop - 1)));
    return root * root;
}

vec3 tint_colour() { return printed ? glow_colour : accent_colour; }

// Converts a paint to linear light.
vec3 developed(vec4 mixed, vec2 uv) {
    float shadow = saturate(mixed.y), tint = saturate(mixed.z);
    if (printed) {
        vec3 even = mix(tone_colour(mixed.x), tint_colour(), tint);
        return mix(even, 0.16 * even + 0.8 * ink_colour, mix(shadow, fill(shadow, uv), 0.7));
    }
    // A shadow moves down the palette, so it gets cooler as well as darker.
    vec3 light = mix(tone_colour(mixed.x * (1.0 - 0.5 * shadow)), tint_colour() * (1.0 - 0.6 * shadow), tint);
    return light * (1.0 - 0.55 * shadow) * (1.0 + max(mixed.w, 0.0));
}
