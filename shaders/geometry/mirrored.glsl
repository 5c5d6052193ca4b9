// The position, fog and lighting of a point's reflection in the ground.
#include "surface.glsl"

vec3 image_of(vec3 position) { return vec3(position.xy, position.z - 2.0 * altitude(position)); }

float clear_in_mirror(vec3 position) { return transmittance(length(image_of(position)), altitude(position)); }

vec3 light_in_mirror(Surface surface, vec3 position) {
    vec3 view = normalize(image_of(position)) * vec3(1.0, 1.0, -1.0);
    surface.glow *= 0.7;
    return mix(air_colour(view), light_surface(surface, position, view, 0.7, 1.0), clear_in_mirror(position)); // 0.7: no shadow lookup
}
