// Bodies reflected in the ground. The reflection is small and blurred, so it is lit per vertex.
#include "mirrored.glsl"
#include "paint.glsl"
#if defined(VERTEX_STAGE)
#include "instance.glsl"
#endif
#if defined(FACADE)
#include "facade.glsl"
#endif

#if defined(VERTEX_STAGE)
out vec3 light, window_light;
flat out vec4 paint;

void main() {
    vec3 position = corner_in_sight();
    paint = corner_paint();
    vec3 normal = normalize(placed(vec4(corner_normal, 0.0)));
#if defined(FACADE)
    write_wall_varyings();
    window_light = vec3(instance_glow * clear_in_mirror(position));
    light = light_in_mirror(0.6 * paint.rgb, 0.0, position, normal);
#else
    light = light_in_mirror(paint.rgb, paint.a * instance_glow, position, normal);
#endif
    gl_Position = project(image_of(position));
    gl_ClipDistance[0] = altitude(position) + 0.01;
}
#else
in vec3 light, window_light;
flat in vec4 paint;
out vec4 result;

void main() {
    result = vec4(light, 1.0);
#if defined(FACADE)
    result.rgb += window_light * finish_at(paint, false).light;
#endif
}
#endif
