// Depth from the key light.

#if defined(VERTEX_STAGE)
#include "instance.glsl"

uniform mat4 to_shadow;

void main() { gl_Position = 2.0 * to_shadow * vec4(placed(vec4(corner_position, 1.0)), 1.0) - 1.0; }
#else
void main() {}
#endif
