// The position, fog and lighting of a point's reflection in the ground.
#include "shading.glsl"

vec3 image_of(vec3 position) { return vec3(position.xy, position.z - 2.0 * altitude(position)); }

float clear_in_mirror(vec3 position) { return transmittance(length(image_of(position)), altitude(position)); }

vec3 fogged_in_mirror(vec3 light, vec3 position) {
    return mix(fog_colour(normalize(image_of(position)) * vec3(1.0, 1.0, -1.0)), light, clear_in_mirror(position));
}

// A body's reflection. It reads no shadows, and takes 0.7 of the key in their place.
vec3 light_in_mirror(vec3 albedo, float glow, vec3 position, vec3 normal) {
    Material material = Material(albedo, 1.0, 0.0, 0.0);
    vec3 lamps = light_of_lamps(position, normal, normal, material).diffuse;
    return fogged_in_mirror(shade_matte(material, position, normal, vec3(0.7), lamps) + 0.7 * glow * glow_colour, position);
}
