// Bodies as the ground reflects them. A reflection is small and blurred, so it is lit a corner at a time.

#if defined(VERTEX_STAGE)
#include "instance.glsl"
#include "paint.glsl"
#include "surface.glsl"

out vec3 light;

void main() {
    vec3 position = corner_in_sight();
    vec3 image = vec3(position.xy, position.z - 2.0 * altitude(position));
    vec3 view = normalize(image) * vec3(1.0, 1.0, -1.0);
    vec4 paint = paint_of(corner_material);
    Surface surface = Surface(normalize(placed(vec4(corner_normal, 0.0))), paint.rgb, 0.7 * paint.a * instance_glow);
    float clear = transmittance(length(image), altitude(position));
    light = mix(air_colour(view), light_surface(surface, position, view, 0.7, 1.0), clear);
    gl_Position = project(image);
    gl_ClipDistance[0] = altitude(position) + 0.01;
}
#else
in vec3 light;
out vec4 result;

void main() { result = vec4(light, 1.0); }
#endif
