// How a body takes light.
#include "lights.glsl"

uniform vec3 glow_colour;
uniform vec3 fill_direction; // over the camera's shoulder, away from the key
uniform float gloss;

struct Surface {
    vec3 normal;
    vec3 albedo;
    float glow; // light of its own, in units of the world's glow colour
};

// GGX's distribution, with its visibility term taken as constant.
float highlight(vec3 normal, vec3 halfway) {
    float roughness2 = square(mix(0.6, 0.25, gloss));
    return 0.25 * roughness2 / square(square(dot(normal, halfway)) * (roughness2 - 1.0) + 1.0);
}

vec3 light_surface(Surface surface, vec3 position, vec3 view, float lit, float open) {
    vec3 normal = surface.normal;
    float facing = -dot(normal, view), to_key = dot(normal, key_direction);

    vec3 bounce = ground_colour * (0.25 * key_colour * key_direction.z + 0.5 * fill_colour) + 0.12 * horizon_root * horizon_root;
    vec3 ambient = mix(bounce, 0.5 * fill_colour + 0.3 * sky_root * sky_root, 0.5 + 0.5 * normal.z);
    ambient += 1.9 * fill_colour * pow4(saturate(0.35 + 0.65 * dot(normal, fill_direction)));

    // The key wraps a little past the terminator, as a large source does, so that a backlit body keeps its form.
    vec3 key = key_colour * (lit * saturate(to_key) + 0.2 * open * square(saturate(0.55 + 0.75 * to_key)));
    vec3 diffuse = open * ambient + 0.32 * key + 0.45 * lamp_colour * glow_falling_on(position, normal, lamp);

    vec3 mirrored = reflect(view, normal);
    vec3 surroundings = air_colour(vec3(mirrored.xy, abs(mirrored.z))) * mix(0.3, 1.0, smoothstep(-0.25, 0.05, mirrored.z));
    vec3 halfway = normalize(key_direction - view);
    vec3 sheen = open * surroundings * gloss * fresnel(facing, 0.1);
    sheen += 0.5 * key * highlight(normal, halfway) * fresnel(-dot(halfway, view), 0.06);

    return surface.albedo * diffuse + sheen + glow_colour * surface.glow;
}
