// The material of raised land: strata, weathering, and contour lines that carry a pulse of light.
#include "air.glsl"
#include "markings.glsl"
#include "paint.glsl"

uniform sampler2D ground_texture, billows;
uniform float crease_weight;
uniform bool printed;

struct Land {
    vec3 normal, albedo;
    float glow, line;
};

// A printed face's darkness: a half each for a dark stratum and for two thresholds of facing away from the key.
float printed_shade(vec3 normal, float stratum, float steep) {
    float from_key = -dot(normal.xy, key_direction.xy);
    return 0.5 * (step(0.5, stratum) * steep + step(0.04, from_key) + step(0.45, from_key));
}

// Shading baked into the albedo. Land is mostly backlit, and sky light alone would make it look flat.
float relief(vec3 normal) { return clamp(1.15 + 1.3 * normal.z + 1.2 * dot(normal, key_direction), 0.6, 2.2); }

Land land_at(vec3 position, vec3 normal, float elevation) {
    float distance = length(position);
    vec2 place = position.xy + ground_offset;
    // Projected from above, the ground's texture streaks down a steep face like weathering.
    vec4 grain = mix(vec4(0.5, 0.0, 0.0, 0.0), read(ground_texture, (place + 0.25 * elevation) / 96.0), 1.0 / (1.0 + square(distance / 170.0)));
    float stratum = read(billows, vec2(elevation / 420.0, 0.02 * grain.x)).x;
    float steep = smoothstep(-0.92, -0.6, -normal.z);
    float dark = printed ? printed_shade(normal, stratum, steep) : mix(0.15, smoothstep(0.45, 0.55, stratum), steep);
    vec3 albedo = mix(paints[0].rgb, paints[1].rgb, dark) * (printed ? 1.0 : (0.7 + 0.6 * grain.x) * mix(1.0, relief(normal), steep));

    float level = elevation / marking_spacing;
    float footprint = fwidth(level) + 1e-6;
    float contour = lines(level, min(0.1, 1.1 * crease_weight / pixel_angle * footprint), footprint) * saturate(1.6 - distance / 190.0);
    float glow = contour * marking_power * 0.5 * crest(distance / 240.0) * smoothstep(20.0, 70.0, distance);
    vec3 weathered = normalize(normal - vec3(0.1 * grain.zw, 0.0));
    return printed ? Land(normal, albedo, 0.0, 0.7 * contour) : Land(weathered, albedo, glow, 0.0);
}
