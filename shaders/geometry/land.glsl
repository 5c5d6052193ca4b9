// The material of raised land: beds of its first two paints, and a cover of the third, such as snow, where it is level.
#include "air.glsl"
#include "markings.glsl"
#include "paint.glsl"

uniform sampler2D ground_texture, billows;
uniform float crease_weight;
uniform bool printed;

const float DARKEST_PRINT = 0.03; // any darker paint is printed as a glow

struct Land {
    vec3 normal, albedo;
    float glow, line;
};

// A printed face's darkness: a half each for a dark bed and for two thresholds of facing away from the key.
float printed_shade(vec3 normal, float bed) {
    float from_key = -dot(normal.xy, key_direction.xy);
    return saturate(0.5 * (step(0.5, bed) + step(0.04, from_key) + step(0.45, from_key)));
}

// Shading baked into the albedo. Land is mostly backlit, and sky light alone would make it look flat.
float relief(vec3 normal) { return clamp(0.95 + 0.9 * dot(normal, key_direction), 0.5, 1.35); }

Land land_at(vec3 position, vec3 normal, float elevation) {
    float distance = length(position), near = 1.0 / (1.0 + square(distance / 200.0));
    vec2 place = position.xy + ground_offset;
    float along = place.x + place.y;
    // The noise is stretched along the beds, and down the streaks that rain leaves. x - y is its slope.
    vec2 beds = read(billows, vec2(along / 960.0, elevation / 110.0)).xy - 0.5;
    vec2 streaks = read(billows, vec2(elevation / 130.0 + (place.x - place.y) / 240.0, along / 64.0)).xy - 0.5;
    float bed = smoothstep(-0.1, 0.1, beds.x);
    float loose = float(paints[0].rgb == paints[2].rgb); // sand has no rock under it
    float covered = smoothstep(0.62, 0.7, loose + normal.z + 0.45 * streaks.x);

    if (printed) {
        vec3 rock = mix(paints[0].rgb, paints[1].rgb, printed_shade(normal, bed));
        vec3 cover = paints[2].rgb * (1.0 - 0.6 * printed_shade(normal, 0.0));
        float level = elevation / marking_spacing, footprint = fwidth(level) + 1e-6;
        float contour = lines(level, min(0.1, 1.1 * crease_weight / pixel_angle * footprint), footprint);
        vec3 tone = mix(rock, cover, step(0.5, covered));
        return Land(normal, tone * max(1.0, DARKEST_PRINT / peak(tone)), 0.0, 0.7 * contour * saturate(1.6 - distance / 190.0));
    }
    vec3 rock = mix(paints[0].rgb, paints[1].rgb, bed) * (1.0 + 0.9 * streaks.x);
    float bedded = saturate(2.0 - 2.0 * paints[1].g / paints[0].g); // beds of one colour form no ledges
    vec3 ledges = vec3(vec2(3.0 * (streaks.x - streaks.y)), 5.0 * bedded * (beds.x - beds.y)) * near;
    vec2 ripples = vec2(0.0);
    if (covered > 0.0) ripples = 0.1 * near * read(ground_texture, place / 48.0).zw;
    vec3 weathered = normalize(normal + mix(ledges, vec3(-ripples, 0.0), covered));
    return Land(weathered, min(mix(rock, paints[2].rgb, covered) * relief(weathered), 1.0), 0.0, 0.0);
}
