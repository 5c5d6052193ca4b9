// How a body takes light.
#include "lights.glsl"

uniform vec3 glow_colour;
uniform vec3 fill_direction; // over the camera's shoulder, away from the key

struct Surface {
    vec3 normal;
    vec3 albedo;
    float gloss;
    float glow; // light of its own, in units of the world's glow colour
};

// GGX's distribution, with Kelemen and Szirmay-Kalos' visibility term folded into the constant.
float highlight(vec3 normal, vec3 halfway, float gloss) {
    float roughness2 = square(mix(0.55, 0.16, gloss));
    return 0.25 * roughness2 / square(square(dot(normal, halfway)) * (roughness2 - 1.0) + 1.0);
}

vec3 light_surface(Surface surface, vec3 position, vec3 view, float lit, float open) {
    vec3 normal = surface.normal;
    float facing = -dot(normal, view);
    float to_key = dot(normal, key_direction);

    vec3 bounce = ground_colour * (0.3 * key_colour * key_direction.z + 0.5 * fill_colour) + 0.1 * horizon_root * horizon_root;
    vec3 ambient = mix(bounce, 0.55 * fill_colour + 0.3 * sky_root * sky_root, 0.5 + 0.5 * normal.z);
    ambient += 1.5 * fill_colour * square(saturate(dot(normal, fill_direction)));

    vec3 key = key_colour * lit * saturate(to_key);
    vec3 diffuse = open * ambient + 0.36 * key + lamp_colour * glow_falling_on(position, normal, lamp);

    vec3 mirrored = reflect(view, normal);
    vec3 surroundings = air_colour(vec3(mirrored.xy, abs(mirrored.z))) * mix(0.3, 1.0, smoothstep(-0.25, 0.05, mirrored.z));
    vec3 sheen = open * surroundings * surface.gloss * fresnel(facing, 0.07);
    vec3 halfway = normalize(key_direction - view);
    sheen += key * highlight(normal, halfway, surface.gloss) * fresnel(-dot(halfway, view), 0.06) * 0.6;

    return surface.albedo * diffuse + sheen + glow_colour * surface.glow;
}
