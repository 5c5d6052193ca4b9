// The shading model of shader scenes: diffuse, specular and emission. Weights with no derivation are artistic choices.
// Users' scenes include this file, so the terms are locals: a new global name could clash with one of theirs.
#include "lights.glsl"

struct Surface {
    vec3 normal;
    vec3 albedo;
    float glow; // emission, in units of `glow_colour`
};

// The GGX distribution (Walter et al. 2007) without its 1 / pi, times a constant visibility term.
float highlight(vec3 normal, vec3 halfway) {
    const float MATTE = 0.6, GLOSSY = 0.25; // GGX's alpha
    const float VISIBILITY = 0.25;          // 1 / (4 NoL NoV), taken head on
    float alpha2 = square(mix(MATTE, GLOSSY, gloss));
    return VISIBILITY * alpha2 / square(square(dot(normal, halfway)) * (alpha2 - 1.0) + 1.0);
}

// The light toward the camera. `view` points away from it. `lit` is the key's visibility, and `open` the sky's.
vec3 light_surface(Surface surface, vec3 position, vec3 view, float lit, float open) {
    vec3 normal = surface.normal, halfway = normalize(key_direction - view), mirrored = reflect(view, normal);
    float NoV = -dot(normal, view), NoL = dot(normal, key_direction), VoH = -dot(halfway, view);

    // Ambient: a hemisphere light, from the ground's bounce below to the sky above, plus a soft lobe of fill.
    const float KEY_BOUNCE = 0.25, FILL_SHARE = 0.5, HORIZON_SHARE = 0.12, SKY_SHARE = 0.3, LOBE_GAIN = 1.9;
    vec3 ground_light = KEY_BOUNCE * key_colour * key_direction.z + FILL_SHARE * fill_colour;
    vec3 below = ground_colour * ground_light + HORIZON_SHARE * horizon_root * horizon_root;
    vec3 above = FILL_SHARE * fill_colour + SKY_SHARE * sky_root * sky_root;
    float fill_lobe = pow4(saturate(0.35 + 0.65 * dot(normal, fill_direction))); // reaches 0 at 123 degrees
    vec3 ambient = mix(below, above, 0.5 + 0.5 * normal.z) + LOBE_GAIN * fill_colour * fill_lobe;

    // Key: Lambert, plus unshadowed wrap lighting, which keeps the form of a backlit body visible.
    const float WRAP_GAIN = 0.2;
    float wrapped = square(saturate(0.55 + 0.75 * NoL)); // reaches 0 at 137 degrees
    vec3 key = key_colour * (lit * saturate(NoL) + WRAP_GAIN * open * wrapped);

    const float KEY_GAIN = 0.32, LAMP_GAIN = 0.45;
    vec3 diffuse = open * ambient + KEY_GAIN * key + LAMP_GAIN * lamp_colour * glow_falling_on(position, normal, lamp);

    // Specular: the sky's reflection, which Fresnel turns into a rim, and the key's highlight.
    const float GROUND_REFLECTANCE = 0.3, RIM_F0 = 0.1, HIGHLIGHT_F0 = 0.06, HIGHLIGHT_GAIN = 0.5;
    float skyward = smoothstep(-0.25, 0.05, mirrored.z); // downward rays see the sky mirrored in the ground
    vec3 environment = air_colour(vec3(mirrored.xy, abs(mirrored.z))) * mix(GROUND_REFLECTANCE, 1.0, skyward);
    vec3 rim = open * environment * gloss * fresnel(NoV, RIM_F0);
    vec3 specular = rim + HIGHLIGHT_GAIN * key * highlight(normal, halfway) * fresnel(VoH, HIGHLIGHT_F0);

    return surface.albedo * diffuse + specular + glow_colour * surface.glow;
}
