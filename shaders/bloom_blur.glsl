// One step of the bloom pyramid: down to half the size, or back up and added to the level there.
#include "common.glsl"

uniform sampler2D source, level;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec2 reach = SPREAD / vec2(textureSize(source, 0));
    vec4 blurred = 0.25 * (read(source, uv + reach) + read(source, uv - reach)
        + read(source, uv + reach * vec2(1.0, -1.0)) + read(source, uv - reach * vec2(1.0, -1.0)));
#if defined(UPWARD)
    return mix(texelFetch(level, pixel, 0), blurred, 0.66);
#else
    return blurred;
#endif
}
