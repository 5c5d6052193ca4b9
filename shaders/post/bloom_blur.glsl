// One step down the bloom pyramid, or up it.
#include "bloom.glsl"

uniform sampler2D source;

vec4 shade(ivec2 pixel, vec2 uv) {
#if defined(UPWARD)
    return upsampled(source, pixel, uv);
#else
    return blurred(source, uv, 1.0);
#endif
}
