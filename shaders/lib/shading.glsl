// The light that leaves a body or a prop: ambient, key, lamps and reflected surroundings.
#include "gobo.glsl"
#include "lamps.glsl"

uniform vec3 ambient_above, ambient_below, fill_light, key_light;
uniform float key_wrap;

// A hemisphere light, plus a soft lobe of fill that reaches 0 at 123 degrees.
vec3 ambient_light(vec3 normal) {
    float fill_lobe = pow4(saturate(0.35 + 0.65 * dot(normal, fill_direction)));
    return mix(ambient_below, ambient_above, 0.5 + 0.5 * normal.z) + fill_light * fill_lobe;
}

// Unshadowed, so that the form of a backlit body stays visible. It reaches 0 at 137 degrees.
float wrapped_key(float NoL) { return key_wrap * square(saturate(0.55 + 0.75 * NoL)); }

// The lamp in the lead's glowing part.
vec3 light_of_lead(vec3 position, vec3 normal) { return 0.45 * lamp_colour * glow_falling_on(position, normal, lamp); }

// `lit` is the key's visibility, and `open` the sky's. `mirrored` is the light that arrives along the reflected ray.
// The specular part is returned apart, since glass reflects fully however clear it is.
Incident shade_surface(Material material, vec3 position, vec3 normal, vec3 view, vec3 lit, float open, Incident lamps, vec3 mirrored) {
    float NoL = dot(normal, key_direction), NoV = -dot(normal, view);
    vec3 key = key_light * (lit * diffuse_lobe(NoL, material.translucency) + open * wrapped_key(NoL));
    vec3 diffuse = open * ambient_light(normal) + key + mix(0.5, 1.0, open) * lamps.diffuse + light_of_lead(position, normal);

    vec3 highlights = lamps.specular + key_light * lit * saturate(NoL) * specular_lobe(normal, view, key_direction, ggx_alpha2(material));
    // A rough surface blurs its surroundings into the light that a matte one would get.
    vec3 surroundings = mix(open * mirrored, 0.6 * diffuse, smoothstep(0.2, 0.8, material.roughness));
    vec3 specular = head_on_reflectance(material) * highlights + environment_reflectance(material, NoV) * surroundings;
    return Incident((1.0 - material.metal) * material.albedo * diffuse, specular);
}

// For a picture that is small or blurred: no highlights, and metal as if it were paint.
vec3 shade_matte(Material material, vec3 position, vec3 normal, vec3 lit, vec3 lamps) {
    float NoL = dot(normal, key_direction);
    vec3 key = key_light * (lit * diffuse_lobe(NoL, material.translucency) + wrapped_key(NoL));
    return mix(1.0, 0.6, material.metal) * material.albedo * (ambient_light(normal) + key + lamps + light_of_lead(position, normal));
}
