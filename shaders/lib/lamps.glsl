// Lamps and spots on surfaces. A pass with none may define NO_LAMPS, since software GL runs a loop at least once.
#include "brdf.glsl"

const int MOST_LAMPS = 32;

struct Incident {
    vec3 diffuse, specular;
};

uniform int lamp_count;
uniform vec4 lamp_places[MOST_LAMPS];  // the position, and 1 / reach^2
uniform vec4 lamp_cones[MOST_LAMPS];   // a plane that, for a unit vector toward the lamp, gives 0 at the cone's edge and 1 inside
uniform vec4 lamp_colours[MOST_LAMPS];

// Inverse square, and about 1 at the lamp's reach. It is finite at the lamp, and ends at four times the reach.
float lamp_falloff(float reaches2) { return 1.3 * square(saturate(1.0 - 0.0625 * reaches2)) / (0.15 + reaches2); }

Incident light_of_lamps(vec3 position, vec3 normal, vec3 view, Material material) {
    Incident sum = Incident(vec3(0.0), vec3(0.0));
#if !defined(NO_LAMPS)
    float alpha2 = ggx_alpha2(material);
    vec3 mirrored = reflect(view, normal);
    for (int index = 0; index < lamp_count; index++) {
        vec3 toward = lamp_places[index].xyz - position;
        float distance2 = dot(toward, toward) + 1e-4;
        toward *= inversesqrt(distance2);
        float cone = square(saturate(dot(lamp_cones[index], vec4(toward, 1.0)))), NoL = dot(normal, toward);
        vec3 light = lamp_colours[index].rgb * (cone * lamp_falloff(distance2 * lamp_places[index].w));
        sum.diffuse += light * diffuse_lobe(NoL, material.translucency);
        sum.specular += light * (saturate(NoL) * round_specular_lobe(dot(mirrored, toward), alpha2));
    }
#endif
    return sum;
}
