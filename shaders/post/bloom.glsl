// Steps of the bloom pyramid.
#include "common.glsl"

uniform sampler2D level;

vec4 blurred(sampler2D image, vec2 uv, float texels) {
    vec2 reach = texels / vec2(textureSize(image, 0));
    return 0.25 * (read(image, uv + reach) + read(image, uv - reach)
        + read(image, uv + reach * vec2(1.0, -1.0)) + read(image, uv - reach * vec2(1.0, -1.0)));
}

// Upsamples a smaller level of the pyramid, and mixes it with `level`.
vec4 upsampled(sampler2D image, ivec2 pixel, vec2 uv) { return mix(texelFetch(level, pixel, 0), blurred(image, uv, 0.6), 0.66); }
