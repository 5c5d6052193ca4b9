// The shadow map: depth from the key light.

#if defined(VERTEX_STAGE)
#include "instance.glsl"

uniform mat4 to_shadow;

void main() {
    vec3 position = corner_in_sight();
    gl_Position = 2.0 * to_shadow * vec4(position, 1.0) - 1.0;
    gl_ClipDistance[0] = altitude(position) + 0.01;
}
#else
void main() {}
#endif
