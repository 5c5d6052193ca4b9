// Composites bodies or particles that were drawn, as squeezed light, into the scratch texture.
#include "blends.glsl"

uniform sampler2D drawn, depths;
uniform float opacity;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 layer = texelFetch(drawn, pixel, 0);
#if defined(BODIES)
    return laid_over(pixel, vec4(unsqueeze(layer.rgb), texelFetch(depths, pixel, 0).x > 0.0 ? opacity : 0.0));
#else
    return laid_over(pixel, vec4(unsqueeze(layer.rgb / max(layer.a, 1e-4)), layer.a));
#endif
}
