// One key light with a shadow map, and one lamp.
#include "air.glsl"

uniform vec3 key_colour, fill_colour, ground_colour, glow_colour;
uniform vec3 fill_direction; // over the camera's shoulder, away from the key
uniform float gloss;
uniform vec3 lamp_colour;
uniform vec4 lamp; // position and reach
uniform mat4 to_shadow;
uniform vec2 shadow_softness;
uniform sampler2DShadow shadow_map;

// The key light's visibility, by percentage-closer filtering (Reeves et al. 1987).
// Beyond the map's edge, everything is lit outdoors and shadowed indoors.
float soft_shadow(vec3 position, const int taps) {
    vec3 mapped = (to_shadow * vec4(position, 1.0)).xyz;
    float lit = 0.0;
    for (int tap = 0; tap < taps; tap++)
        lit += textureLod(shadow_map, mapped + vec3(shadow_softness * float(taps > 1) * disc_point(tap, taps), 0.0), 0.0);
    vec3 outward = abs(2.0 * mapped - 1.0);
    return mix(lit / float(taps), 1.0 - indoor_fog.a, smoothstep(0.8, 1.0, peak(outward)));
}

// Irradiance from a glowing sphere (position, reach): inverse square, with a wrapped cosine.
float glow_falling_on(vec3 position, vec3 normal, vec4 glow) {
    const float WRAP_BIAS = 0.2, WRAP_SCALE = 0.8, SOFTENING = 0.35; // softening keeps it finite at the centre
    vec3 toward = (glow.xyz - position) / glow.w;
    float distance2 = dot(toward, toward);
    return saturate(WRAP_BIAS + WRAP_SCALE * dot(normal, toward) * inversesqrt(distance2 + 1e-4)) / (SOFTENING + distance2);
}

// Schlick's approximation (1994), with a power of 4 in place of 5 for a wider rim. `head_on` is F0.
float fresnel(float facing, float head_on) { return mix(head_on, 1.0, pow4(1.0 - saturate(facing))); }
