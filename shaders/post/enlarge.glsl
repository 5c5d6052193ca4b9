// Enlarges a frame that was drawn at reduced size. The bilinear weights are eased, which keeps edges sharper.
#include "common.glsl"

uniform sampler2D source;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec2 size = vec2(textureSize(source, 0)), place = uv * size - 0.5, share = fract(place);
    return read(source, (floor(place) + 0.5 + mix(share, smoothstep(0.0, 1.0, share), 0.6)) / size);
}
